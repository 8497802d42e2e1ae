// Where the time of one call of a program goes. See docs/profile.md.
#pragma once

#include "lowtune/values/Computation.h"

#include <span>

#pragma GCC visibility push(default)
namespace lowtune {

struct Bandwidth {
  std::int64_t workingSet = 0; ///< Bytes that are gone through again and again.
  double bytesPerSecond = 0;
};

/// The most that a machine does. Under --emulate these are from the card's data sheet.
struct Roofs {
  double f32FlopsPerSecond = 0, f64FlopsPerSecond = 0;
  std::vector<Bandwidth> bandwidths = {}; ///< By rising working set.
};

enum class RoofKind : std::uint8_t { Arithmetic, Bandwidth };
/// "arithmetic" or "bandwidth".
const char *nameOf(RoofKind kind);

/// The least time that the roofs allow, and the roof that sets it.
struct RoofTime {
  double micros = 0;
  RoofKind kind = RoofKind::Arithmetic;
};

/// The launches of one task from one place. Amounts are for all of them in one call.
struct ProfileEntry {
  std::string taskKey;
  Computation computation;
  std::string location, layer; ///< Of the main operation: "model.mlir:12". Either may be empty.
  std::int64_t launches = 0;
  double micros = 0;
  std::optional<double> flops = {}, bytes = {}; ///< Absent where data decide them.
  std::optional<RoofTime> roof = {};
};

struct CallProfile {
  double callMicros = 0; ///< Of a whole call, with no clock between its launches.
  int calls = 0;         ///< Each time is the median of so many.
  std::optional<Roofs> roofs = {};
  std::vector<ProfileEntry> entries = {}; ///< In the order of the program.

  double sumMicros() const;
};

enum class ProfileBy : std::uint8_t { Line, Layer, Task, Kind };
/// "line", "layer", "task" or "kind".
const char *nameOf(ProfileBy by);
/// By layer where the program has names, else by line.
ProfileBy usualGrouping(const CallProfile &profile);

/// The sum of some entries.
struct ProfileRow {
  /// A location, a layer, a task's key or a kind. Work outside any layer goes by its location.
  std::string name;
  std::vector<Computation> tasks = {}; ///< The slowest first.
  std::int64_t launches = 0;
  double micros = 0;
  double share = 0; ///< Of CallProfile::sumMicros.
  /// These are over the entries that have them, and absent unless those take half of the time.
  std::optional<double> flopsPerSecond = {}, bytesPerSecond = {};
  std::optional<double> roofFraction = {}; ///< The roofs' time over the time taken.
  std::optional<RoofKind> roofKind = {};   ///< That of most of the time.
};

/// The slowest first.
std::vector<ProfileRow> summarize(const CallProfile &profile, ProfileBy by);
/// "matmul 128x768 over 768, f32" for one task, and "matmul, softmax" for several.
std::string titleOf(std::span<const Computation> tasks);

} // namespace lowtune
#pragma GCC visibility pop
