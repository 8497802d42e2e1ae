// The circumstances and settings in which two runs differ.
#pragma once

#include "db/Standings.h"
#include "lowtune/Compare.h"

namespace lowtune {

/// By name. Throws InputError where a run's record is damaged.
std::vector<RunDifference> differencesOf(const RunRecord &firstRun, const RunRecord &secondRun);

} // namespace lowtune
