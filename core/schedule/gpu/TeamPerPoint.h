// A team of threads for each point of a nest. The team shares the loops of the body, and combines
// its sums after each.
//
//   nest i { s = 0; for k { s += x[i, k] }; y[i] = s }              with four threads in a team
//   =>  s = p = 0; for k { p += x[i, 4 * k + thread] }
//       s += the p of all four; if (thread == 0) y[i] = s
#pragma once

#include "core/schedule/gpu/Grid.h"

namespace lowtune::ir {

struct TeamShape {
  int64_t threads = warpSize; ///< In a team: a power of two.
  int64_t teams = 1;          ///< In a block, which must be whole warps.
  int64_t lanes = 1, unroll = 1;
};
/// Whether the loops of the body can be shared among a team.
bool suitsTeams(const Nest &nest, const Symbols &symbols);
ScheduledKernel teamPerPoint(const Nest &nest, const TeamShape &shape, Symbols &symbols);

/// The private arrays that shared loops fill, of which each thread holds only its own elements.
IdSet rowArrays(const Block &body, const Symbols &symbols);
/// Counts a perfect nest of shared loops as one, so that neighbouring threads take neighbouring
/// iterations.
For collapsed(For loop, Symbols &symbols);

/// Adds up what splitReduction left, by teams or by single threads, whichever suits its size.
ScheduledKernel finishReduction(const Nest &nest, Symbols &symbols);

} // namespace lowtune::ir
