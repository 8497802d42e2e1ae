// Finds the loops that a file has tiled, in order to say that lowtune does not keep that.
//
//   for o = 0 to 256 step 32            for o = 0 to 8
//     for i = o to min(o + 32, 256)       for k, for i = 0 to 32
//       A[i]                                A[32 * o + i]
//
// In both, a subscript moves as far in one step of the tile loop `o` as in all of the point loop
// `i`. But so does A[N * row + column], and a pooling's in[2 * o + i]. So `o` must never index
// without an inner loop, and in the second form, where no step, bound or slice speaks of a tile,
// neither loop may index without the other and the tiles must be more than the rows of a flat
// array.
#pragma once

#include "core/Program.h"

namespace mlir {
class Operation;
} // namespace mlir

namespace lowtune {

/// For Program::notes. `module` is as Imported::module, and `program` was made from it.
std::vector<std::string> notesOnUndoneTilings(mlir::Operation *module, const Program &program);

} // namespace lowtune
