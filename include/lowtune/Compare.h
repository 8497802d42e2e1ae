// Sets the winners and whole programs of two runs or two databases side by side, and finds
// regressions.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct CompareRequest {
  std::int64_t first = 0, second = 0; ///< Runs.
  std::string db = defaultDatabase;
  std::string model = {}, task = {};       ///< As in BestRequest. A task leaves out all programs.
  std::string firstDb = {}, secondDb = {}; ///< In place of the runs and `db`.
  /// These choose among a database's circumstances.
  MachineOptions machine = {};
  std::string device = {};
  std::optional<Precision> precision = {};
  std::optional<double> failIfSlower = {}; ///< A fraction: 0.05 for 5%.
  bool retime = false;
  std::optional<int> jobs = {};
};

/// 0.05 for "5%". Throws InputError, also for a bare "5" or "0.05".
double parsePercentage(const std::string &text);

/// For a database, its latest run under the setup that was chosen.
struct ComparedRun {
  std::int64_t id = 0;
  std::string startedAt;
  Setup setup;
  std::optional<Setup> retimedOn = {};
};

/// A circumstance or a setting in which the runs differ. Both values are JSON.
struct RunDifference {
  std::string name, first, second;
};

/// What `retime` found. A pair's speedup and outcome then come from this, not from stored times.
struct Retiming {
  bool hasSameCode = false; ///< A tie, which was not timed.
  int rounds = 0;
  std::optional<double> firstMicros = {}, secondMicros = {};
  std::string problem = {};   ///< Why they could not be timed; else empty.
  bool secondIsWrong = false; ///< The problem is that the second failed its check.
};

/// Tasks pair up by what they compute, so that one precision can be set against another.
struct ComparedTask {
  /// What the second run is beside the first. Shared: it added nothing, and has the first's timing.
  enum class Outcome : std::uint8_t { Faster, Slower, Tie, Shared, Unknown, OnlyFirst, OnlySecond };

  std::optional<Winner> first, second;
  std::optional<double> speedup; ///< The first time over the second.
  std::optional<Interval> speedupInterval;
  Outcome outcome = Outcome::Unknown;
  std::optional<Retiming> retiming = {};

  const Winner &either() const { return first ? *first : *second; }
};

/// A whole program as one side has it.
struct ProgramStanding {
  Source source;
  Precision precision = Precision::Default;
  std::int64_t run = 0;                      ///< The latest that tuned it.
  std::optional<Assembly::Check> check = {}; ///< Absent where it was never put together.
  /// Of one call of what `emit` would give. Absent where it was not timed, or failed its check.
  std::optional<double> micros = {};
  std::optional<Interval> interval = {};
  std::string timer = {};
};

/// Programs pair up by file name, function and arguments, so that an edit is set against its
/// original.
struct ComparedProgram {
  std::optional<ProgramStanding> first, second;
  std::optional<double> speedup = {};
  std::optional<Interval> speedupInterval = {};
  ComparedTask::Outcome outcome = ComparedTask::Outcome::Unknown;
  std::optional<Retiming> retiming = {};

  const ProgramStanding &either() const { return first ? *first : *second; }
};

/// A reason for `failIfSlower` to fail.
struct Regression {
  enum class Cause : std::uint8_t { Slower, FailedCheck, Missing, NotCompared };

  Cause cause = Cause::Slower;
  /// A position in the result's tasks or programs. Neither, where nothing could be compared.
  std::optional<std::size_t> task = {}, program = {};
  std::string message = {};
};

struct CompareResult {
  ComparedRun first, second;
  std::vector<RunDifference> differences;
  std::vector<ComparedTask> tasks;
  std::vector<ComparedProgram> programs = {};
  std::vector<Regression> regressions = {}; ///< Empty without `failIfSlower`.

  /// Whether some task has a winner on both sides, or some program a speedup.
  bool hasPairs() const;
  /// Whether there is a regression, a pair that `retime` could not time, or no pair at all.
  bool hasFailed() const;
};

/// "slower", "failed_check", "missing" or "not_compared".
const char *nameOf(Regression::Cause cause);

CompareResult compare(const CompareRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
