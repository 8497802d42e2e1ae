// The tables of contests, which `tune`, `best` and `reproduce` share.
#pragma once

#include "lowtune/Common.h"

namespace lowtune::cli {

/// The settings in which the challenger differs from the incumbent.
std::string changeOf(const Contest &contest);
/// "1.25x faster", "no gain shown" or "failed".
std::string outcomeOf(const Contest &contest);

/// The alternatives that each program takes, why, and the close calls that changed a winner.
void printContests(const std::vector<ProgramResult> &programs);

} // namespace lowtune::cli
