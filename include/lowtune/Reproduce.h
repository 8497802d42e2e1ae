// Does a run again from the database alone, and says what differs.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct ReproduceRequest {
  std::int64_t run = 0;
  std::string db = defaultDatabase;
  std::optional<std::int64_t> trial = {}; ///< Only the one at this position in the run.
  std::optional<int> jobs = {};
};

struct SetupDifference {
  std::string what, then, now;
};

struct TrialOutcome {
  std::optional<FailureKind> failure;
  std::string reason;
  std::optional<double> micros; ///< Absent where it failed, or could not be run here.
};

struct RepeatedTrial {
  std::string config;
  bool hasSameCode = false;
  TrialOutcome then, now;
};

struct RepeatedTask {
  std::string key;
  std::optional<Computation> computation; ///< Absent where the program no longer has the task.
  std::vector<RepeatedTrial> trials;
  std::string problem;             ///< Why it could not be repeated; else empty.
  std::optional<double> timeRatio; ///< The median over the variants, of now over then.
};

/// A contest between two partitions of a program.
struct RepeatedContest {
  std::string program; ///< Its Source::label.
  bool hasSameCode = false;
  Contest then, now; ///< `now` has no rounds where it could not be run here.
};

struct ReproduceResult {
  std::int64_t run = 0;
  Setup setup;
  std::vector<SetupDifference> differences;
  bool isTimed = false; ///< False where the run's GPU is not here.
  std::vector<RepeatedTask> tasks;
  std::vector<RepeatedContest> contests = {};

  bool hasIdenticalCode() const;
  /// Whether a task could not be repeated, or a variant that had passed has failed.
  bool hasFailed() const;
};

ReproduceResult reproduce(const ReproduceRequest &request, const Control &control = {});

struct WrittenExperiment {
  std::string inputFolder;
  std::vector<std::string> outputs;
};

/// Writes a run's experiment file, and its inputs in a folder beside that. Replaces nothing.
WrittenExperiment writeExperiment(const std::string &db, std::int64_t run, const std::string &path,
                                  const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
