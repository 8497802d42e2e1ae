// How variants are searched for and timed.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace lowtune {

using Seconds = std::chrono::duration<double>;

enum class GpuTimer : std::uint8_t {
  /// Cupti; where that cannot time a probe kernel, events, with a note.
  Automatic,
  Cupti,  ///< From the start of the plan's first kernel to the end of its last, by serial records.
  Events, ///< Between two events around the plan, which adds some microseconds.
  CuptiConcurrent, ///< As Cupti, by concurrent records. These slow every block a little.
};

/// What --timer takes, in the order of GpuTimer.
std::vector<std::string> gpuTimerWords();

/// The values of a knob that a search may try.
struct KnobLimit {
  /// As a name, all knobs that no other limit names.
  static constexpr const char *others = "*";
  /// As values, the task's default and all that it has.
  static constexpr const char *usual = "default", *any = "any";

  std::string name;
  std::vector<std::string> values;
  std::string origin = "--knob"; ///< For messages; or "study.toml:12".
};

/// How often a variant is timed in its trial.
struct Sampling {
  int minSamples = 5;
  int maxSamples = 100;
  /// Sampling ends once this much wall time is spent and minSamples are taken.
  double seconds = 0.03;
};

/// What SearchSettings::strategy takes. The first is the default.
std::vector<std::string> strategyNames();

struct SearchSettings {
  std::string strategy = strategyNames().front();
  std::uint64_t seed = 0; ///< Of the search and the test data.
  /// For each task, with those that earlier runs stored under the same setup.
  std::optional<std::int64_t> trials = {};
  /// For everything. Each task's default config is tried even where none is left.
  std::optional<Seconds> time = {};
  /// Trials outside these do not count. The default config is tried all the same.
  std::vector<KnobLimit> knobs = {};
  Sampling timing = {};
  /// A variant whose first sample takes this many times the best gets no other.
  double hopeless = 2;
};

} // namespace lowtune
#pragma GCC visibility pop
