// Says which of two programs is faster, from rounds in which they took turns.
#pragma once

#include "lowtune/values/Results.h"
#include "measure/Statistics.h"

namespace lowtune {

/// Six rounds are the fewest that give a 95% interval. What is slow makes do with three.
inline constexpr int fewestRounds = 3, usualRounds = 6;

/// Each has a time for every round. It is a tie unless the rounds agree on which is faster.
Comparison compareRounds(const std::vector<double> &tuned, const std::vector<double> &allDefault);

} // namespace lowtune
