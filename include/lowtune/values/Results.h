// What tuning finds and the database keeps.
#pragma once

#include "lowtune/values/Computation.h"
#include "lowtune/values/Precision.h"
#include "lowtune/values/Readings.h"

#include <map>
#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace lowtune {

/// The circumstances of a time. Times are compared only within one setup.
struct Setup {
  std::string target; ///< "cpu", "cpu:x86-64-v3" or "cuda:sm_90".
  bool estimated = false;
  std::string device, driver, llvm, ptxas;
  int loweringVersion = 0;
  int threads = 1;
  std::string cache, timer;

  const char *evidence() const { return estimated ? "estimated" : "measured"; }
  bool operator==(const Setup &) const = default;
};

enum class RunStatus : std::uint8_t { Done, Interrupted, Failed };

struct Winner {
  std::string taskKey, summary;
  std::int64_t count = 0; ///< Launches in the program that the task was last seen in.
  Setup setup;
  std::string config, codeHash;
  double micros = 0;
  std::optional<double> defaultMicros; ///< Absent where the default config failed.
  bool confirmed = false;              ///< By the finals that end a tuning.
  std::int64_t trials = 0;             ///< Distinct configs tried.
  Precision precision = Precision::Default;
  std::optional<Interval> interval, defaultInterval; ///< Absent where no finals were timed.
  int rounds = 0;                                    ///< Of the finals.
  int ties = 0;                                      ///< Other finalists within noise of it.
  std::optional<GpuClocks> clocks;
  Computation computation = {};
  std::string defaultConfig = {};
  std::string recipe = {}; ///< "stock" or a path; empty for lowtune's own schedules.
  /// The task's plain loops through LLVM at -O3, on one thread. Absent where they were not timed.
  std::optional<double> asWrittenMicros = {};
};

/// How a whole program with its winners compares with the same program with default configs.
struct Comparison {
  enum class Verdict : std::uint8_t { Faster, Tie, Slower };
  Verdict verdict = Verdict::Tie;
  int rounds = 0;
  double tunedMicros = 0, defaultMicros = 0;
  std::optional<Interval> tunedInterval, defaultInterval; ///< Absent for estimates.
  std::string timer = {};                                 ///< Empty where it is that of the setup.
};

/// What became of a whole program, assembled from its tasks' winners.
struct Assembly {
  enum class Check : std::uint8_t { Passed, Skipped, Failed };
  enum class Reference : std::uint8_t { Original, AllDefault };

  std::string key; ///< Of the plan, the tasks and their configs.
  Setup setup;
  Check check = Check::Skipped;
  std::optional<Reference> reference; ///< What it was checked against.
  std::optional<Comparison> comparison;
  /// The config of each task, by its key. It is stored, but only db/Selection.cpp reads it back.
  std::map<std::string, std::string> configs = {};
  /// The program's own loops through LLVM at -O3, on one thread. Absent where they were not timed,
  /// and under a recipe, whose one task has this time.
  std::optional<double> asWrittenMicros = {};
};

/// "faster", "tie" or "slower".
const char *nameOf(Comparison::Verdict verdict);
/// "passed", "skipped" or "failed".
const char *nameOf(Assembly::Check check);
/// "original" or "all_default".
const char *nameOf(Assembly::Reference reference);

} // namespace lowtune
#pragma GCC visibility pop
