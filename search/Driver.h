// Tunes the tasks of a suite, and shares the time among them.
#pragma once

#include "search/TaskSearch.h"

#include <deque>

namespace lowtune {

/// Whatever is thrown, Cancelled too, the trials that have ended are kept.
class Driver {
public:
  explicit Driver(Session session) : session(std::move(session)) {}
  Driver(const Driver &) = delete;

  /// The task must be in the database. It and the evaluator must outlive the driver.
  TaskSearch &add(const Task &task, const Space &space, Evaluator &evaluator);

  void tryDefaults();
  /// Searches and holds the finals, after which the database has the winners. Of the time,
  /// `keptBack` seconds are left for the caller.
  void tune(double keptBack = 0);

private:
  void tryStaleWinnersUntil(double end);
  void searchUntil(double end, double budget);
  void holdFinalsUntil(double end, double budget);

  const Session session;
  std::deque<TaskSearch> searches;
};

/// The fraction of its best time that a task's next trial can be expected to save.
double expectedGain(std::span<const Trial> trials);

} // namespace lowtune
