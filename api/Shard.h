// Splits a suite's tasks among jobs that do not talk to each other.
#pragma once

#include "core/Program.h"
#include "lowtune/Tune.h"

#include <set>

namespace lowtune {

/// What a trial of the task costs, beside 1 for a tiny task.
double costOf(const Task &task);

/// The keys of a shard's tasks. They depend on the set of tasks alone: not on their order, the
/// machine or a database.
std::set<std::string> keysOf(Shard shard, std::span<const Program> programs);

} // namespace lowtune
