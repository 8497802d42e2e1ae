// What a database says, worked out once for the page and for the JSON.
#pragma once

#include "report/Study.h"

namespace lowtune::report {

struct CurvePoint {
  std::int64_t trial = 0; ///< From 1.
  double micros = 0;
};

struct Best {
  std::string config;
  double micros = 0;
  bool confirmed = false;
  std::optional<Comparison> comparison; ///< With the default config, where that passed.
  std::optional<double> asWrittenMicros = {};
};

struct TaskResult {
  Survey::Task task;
  std::vector<std::size_t> programs; ///< In Section::programs.
  std::int64_t launches = 0;         ///< In one call of each of them.
  std::int64_t trials = 0, failures = 0;
  std::optional<Best> best;
  std::vector<CurvePoint> records; ///< Each trial that beat all before it.
  std::vector<CurvePoint> sample;  ///< Of the trials that passed, evenly spaced.
};

struct ProgramResult {
  std::string path, function, arguments;
  std::int64_t run = 0, tasks = 0;
  std::optional<Assembly::Check> check; ///< Absent where it was not assembled.
  /// Absent where it is wrong, or was not timed as a whole.
  std::optional<Comparison> comparison;
  bool confirmed = true;
  std::string recipe = {};
  std::optional<CallProfile> profile = {};
  std::string alternatives = {};
  std::vector<Contest> contests = {};
};

/// Failures of one kind and one recipe whose reasons have the same first line, numbers aside.
struct Cause {
  FailureKind kind = FailureKind::Illegal;
  std::int64_t trials = 0, tasks = 0;
  std::string taskKey, config, reason; ///< Of the first.
  std::string recipe = {};
};

/// The most that any winner reached, which the hardware's peaks can only exceed.
struct Roof {
  double perSecond = 0;
  std::string taskKey;
};

/// All that was found under one setup. No figure draws on two sections.
struct Section {
  Setup setup;
  std::vector<Survey::Run> runs;
  std::int64_t trials = 0, failures = 0;
  std::vector<ProgramResult> programs; ///< By path.
  std::vector<SideBySide> sideBySide;
  std::vector<TaskResult> tasks; ///< Those that took most time before tuning come first.
  std::vector<Cause> causes;     ///< The commonest first.
  std::optional<Roof> flopRoof, byteRoof;
  std::optional<Roofs> machineRoofs; ///< The highest of each in the programs' profiles.
  std::vector<KnobStudy> knobs;
};

/// Measurements come before estimates, and within each the latest first.
std::vector<Section> analyze(const Survey &survey);

/// Time before over time after; 1 where the difference is within noise.
double shownSpeedup(const Comparison &comparison);

} // namespace lowtune::report
