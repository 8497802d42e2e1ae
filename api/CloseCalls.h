// Settles close calls between a task's finalists inside the whole program.
//
// Alone, a task meets other caches than it does behind its neighbours. So the program is built once
// with the winners, and once with the nearest rival in each task that has one. The two take turns,
// and each task is judged by the time of its own launches, which shows differences that would drown
// in the time of a whole call. Then the next rivals have their turn.
#pragma once

#include "api/TaskCode.h"
#include "db/Database.h"

namespace lowtune {

struct CloseCall {
  std::string taskKey;
  std::vector<std::string> rivals; ///< The fastest in the finals first.
};

/// Of the tasks that weigh enough in a call, and whose finals this run has held. No rival was
/// slower there than the default config.
std::vector<CloseCall> findCloseCalls(const Database &database, const Run &run,
                                      const Program &program);

/// The program with a config for each task, as its close calls need it. These throw
/// std::runtime_error.
struct CloseCallBench {
  /// The microseconds of each task in a call, by its key.
  using Timer = std::function<std::map<std::string, double>()>;
  std::function<Timer(const Configs &)> build;
  /// The last check of a rival, before it takes over.
  std::function<void(const std::string &taskKey, const std::string &config)> check;
  /// Whether there is time for so many more rounds.
  std::function<bool(int rounds)> hasTime;
  std::function<void(const Contest &)> record;
};

void holdCloseCalls(std::vector<CloseCall> calls, Configs winners, const CloseCallBench &bench);

} // namespace lowtune
