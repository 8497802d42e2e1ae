// Sets the winners of two runs side by side.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

struct CompareRequest {
  std::int64_t first = 0, second = 0; ///< Runs.
  std::string db = defaultDatabase;
  std::string model = {}, task = {}; ///< As in BestRequest.
};

struct ComparedRun {
  std::int64_t id = 0;
  std::string startedAt;
  Setup setup;
};

/// A circumstance or a setting in which the runs differ. Both values are JSON.
struct RunDifference {
  std::string name, first, second;
};

/// Tasks pair up by what they compute, so that one precision can be set against another.
struct ComparedTask {
  /// What the second run is beside the first. Shared: it added nothing, and has the first's timing.
  enum class Outcome : std::uint8_t { Faster, Slower, Tie, Shared, Unknown, OnlyFirst, OnlySecond };

  std::optional<Winner> first, second;
  std::optional<double> speedup; ///< The first time over the second.
  std::optional<Interval> speedupInterval;
  Outcome outcome = Outcome::Unknown;

  const Winner &either() const { return first ? *first : *second; }
};

struct CompareResult {
  ComparedRun first, second;
  std::vector<RunDifference> differences;
  std::vector<ComparedTask> tasks;
};

CompareResult compare(const CompareRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
