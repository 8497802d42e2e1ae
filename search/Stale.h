// Winners from before an upgrade: a search tries them first, and `recheck` says how they fared.
#pragma once

#include "core/Space.h"
#include "db/Database.h"
#include "lowtune/values/RecheckedWinner.h"

namespace lowtune {

/// The distinct lines to try under a setup for the task's stale winners, the latest first. For one
/// that is no longer legal it is the nearest that is.
std::vector<std::string> staleConfigs(const Database &database, const Setup &setup,
                                      const std::string &taskKey, const Space &space);

/// Of each stale winner of the task, by what is stored under the run's setup. `space` is the task's
/// whole space, or null where the program no longer has the task.
std::vector<RecheckedWinner> judgeStaleWinners(const Database &database, const Run &run,
                                               const std::string &taskKey, const Space *space);

} // namespace lowtune
