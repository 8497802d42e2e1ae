// libomp's threads, on which a recipe's parallel loops run.
#pragma once

namespace lowtune {

/// Makes a team of that size behave as lowtune's own: each helper keeps off the other members'
/// cores, and soon sleeps when idle. libomp must be loaded.
void settleOpenMpThreads(int threads);

} // namespace lowtune
