// `tune --counters`: hardware counters of each task's finalists, which tell why the winner won.
#pragma once

#include "lowtune/Tune.h"
#include "measure/Bench.h"
#include "search/TaskSearch.h"

namespace lowtune {

/// Stores them too. Where they cannot be had, or time runs out, it says so and gives what it has.
std::vector<CountedVariant> collectCounters(std::span<TaskSearch *const> searches, Bench &bench,
                                            double seconds);

} // namespace lowtune
