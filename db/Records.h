// What the database stores, as values.
#pragma once

#include "core/Computation.h"
#include "core/Error.h"
#include "core/Readings.h"
#include "core/Target.h"

#include <map>
#include <optional>
#include <vector>

namespace lowtune {

/// The circumstances of a time. Times are compared only within one setup.
struct Setup {
  std::string target; ///< Target::name.
  bool estimated = false;
  std::string device, driver, llvm, ptxas;
  int loweringVersion = 0;
  int threads = 1;
  std::string cache, timer;

  const char *evidence() const { return estimated ? "estimated" : "measured"; }
  bool operator==(const Setup &) const = default;
};

struct Times {
  std::vector<double> samples; ///< Microseconds.
  double micros = 0;           ///< Their median.
  double spread = 0;
  std::optional<GpuClocks> clocks = std::nullopt;
};

/// Of a GPU variant's kernels, the worst figure of each kind.
struct GpuFigures {
  int registers = 0;
  int spillBytes = 0;
  std::int64_t sharedBytes = 0;
  double occupancy = 0;
};

/// The outcome of one config.
struct Trial {
  std::int64_t id = 0; ///< Given by the database.
  std::string config;
  std::optional<FailureKind> failure;
  std::string reason;
  Times times;          ///< Where there is no failure.
  std::string codeHash; ///< Empty where nothing was compiled.
  std::string sameAs;   ///< The earlier config with the same code, whose outcome this repeats.
  std::optional<GpuFigures> figures;
  double compileSeconds = 0, measureSeconds = 0;
  /// What the default config took at about the same moment, over what it took in its own trial.
  double drift = 1;

  /// The time as it would have been when the default was tried. Trials are ranked by this.
  double correctedMicros() const { return times.micros / drift; }
};

/// "illegal", "compile_error", "wrong_result", "crash" or "timeout".
const char *nameOf(FailureKind kind);
/// "strict", "default" or "tf32".
const char *nameOf(Precision precision);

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
};

/// "faster", "tie" or "slower".
const char *nameOf(Comparison::Verdict verdict);
/// "passed", "skipped" or "failed".
const char *nameOf(Assembly::Check check);
/// "original" or "all_default".
const char *nameOf(Assembly::Reference reference);

} // namespace lowtune
