// Asks for stored winners. lowtune/Lookup.h does a part of this without LLVM.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/values/SideBySide.h"

#pragma GCC visibility push(default)
namespace lowtune {

inline constexpr int mostTop = 1'000'000;

/// With a source, and neither a device nor a run, the answer is what `emit` would take on this
/// computer. Otherwise it lists winners of any circumstances, narrowed by whatever is given.
struct BestRequest {
  std::optional<Source> source = {};
  std::optional<Precision> precision = {};
  std::string db = defaultDatabase;
  MachineOptions machine = {};
  std::string model = {};               ///< A tuned file or function.
  std::string task = {};                ///< The start of a key.
  std::string device = {};              ///< A part of its name.
  std::optional<std::int64_t> run = {}; ///< The winners as this run left them.
  int top = 1;                          ///< Configs for each task.
  bool stale = false;   ///< With a source, also gives the winners of other toolchains.
  bool nearest = false; ///< Offers a task with no winner a config from a similar task.
};

struct Placing {
  Winner entry;
  std::int64_t run = 0; ///< The first that tried the config.
};

/// One task under one setup.
struct Ranking {
  std::vector<Placing> places;     ///< The winner comes first.
  std::vector<std::string> models; ///< The files that the task was tuned in.
  std::string staleness; ///< How its toolchain differs from this one; empty if not at all.

  const Winner &winner() const { return places.front().entry; }
};

/// A legal config that has been neither checked nor timed.
struct Untested {
  TaskInfo task;
  Setup setup;
  std::string config;
  Winner origin; ///< What it was made from.
};

struct BestResult {
  std::vector<Ranking> rankings;
  std::vector<Untested> untested;
  std::vector<ProgramResult> programs;
  /// Of the source, or else of the programs that have a listed task. Empty for an earlier run.
  std::vector<SideBySide> sideBySide = {};
};

BestResult best(const BestRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
