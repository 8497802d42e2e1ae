// The loops inside a tile: an order of its instances that leaves as many as it can in boxes.
//
// Statements are distributed wherever no cycle of dependences ties them. From a cycle, first the
// updates are split off that wait for nothing else in the tile, or that nothing else waits for. In
// a tile of LU decomposition those are all with a k before the tile, and make a matrix product:
//
//         k < 32 J     32 J <= k < j
//       +-----------+ +---+
//     i |  a box    | | \ |    the rest: for k { a box of divisions; a box of updates }
//       +-----------+ +---+
//
// Then one loop runs in order around the rest, which opens the cycle or at least shortens it. That
// loop is a hyperplane of the band; or the sum of some, a wavefront; or else one of the program's.
#pragma once

#include "core/polyhedral/Bands.h"

namespace lowtune::polyhedral {

/// Where no single hyperplane leaves a parallel loop, a wavefront sums up to `mostSkewed` of them.
ir::Block writePointLoops(const Slice &tile, const Band &band, std::size_t mostSkewed,
                          const BoxScheduler &scheduler, ir::Symbols &symbols);

} // namespace lowtune::polyhedral
