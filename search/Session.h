// What all tasks of one tuning share.
#pragma once

#include "db/Database.h"
#include "measure/Runner.h"
#include "measure/Worker.h"
#include "search/Narrow.h"
#include "search/Strategy.h"

namespace lowtune {

/// How to time a variant, given the best time so far.
TimingPolicy timingPolicy(const SearchSettings &settings, std::optional<double> bestMicros);

struct TaskProgress {
  std::int64_t trials = 0; ///< With those of earlier runs.
  std::optional<double> bestMicros;
};

struct Session {
  Database &database;
  const Run &run;
  const SearchSettings &settings;
  /// The clock that the budget is kept by: seconds since the command began.
  std::function<double()> elapsed;
  /// Called after each trial has been stored.
  std::function<void(const Task &, const Trial &, const TaskProgress &)> observer;
  /// False for a recheck, which tries only default configs and stale winners before the finals.
  bool explores = true;
};

} // namespace lowtune
