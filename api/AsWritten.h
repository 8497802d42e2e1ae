// Times loops as they are written, where that is cheap.
#pragma once

#include "api/Frontend.h"
#include "db/Database.h"
#include "search/TaskSearch.h"
#include "search/WorkerEvaluator.h"

namespace lowtune {

/// Tasks have one allowance of seconds, and whole programs another. On a GPU it times nothing.
class AsWrittenTimer {
public:
  /// `budget` is --time, of which `secondsLeft` gives the rest.
  AsWrittenTimer(Frontend &frontend, Bench &bench, std::optional<Seconds> budget,
                 std::function<double()> secondsLeft);

  /// Stores a time for those that lack one under the setup of the run, the cheapest first. Plain
  /// loops that come close to a task's best time also become a trial.
  void timeTasks(std::vector<TaskSearch *> searches, Database &database, const Run &run);
  /// Microseconds for one call, on the data that the bench has prepared for the program.
  std::optional<double> timeProgram(const Program &program);

private:
  double allowance(double pool) const;
  Artifact codeOf(TaskSearch &search);
  /// Takes its seconds from `pool`.
  PlainTiming time(double &pool, const std::function<Artifact()> &prepareAndCompile);

  Frontend &frontend;
  Bench &bench;
  std::function<double()> secondsLeft;
  double forTasks, forPrograms, forOne;
};

} // namespace lowtune
