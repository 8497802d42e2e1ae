// Which sequential loops become one task with all that is inside them, so that a schedule can tile
// or skew across their iterations.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Whether it has few statements, and affine bounds and subscripts wherever they decide
/// dependences.
bool isSmallAndAffine(const Stmt &loop);

/// Whether the deepest loops of these host loops and nests include one that walks an array in
/// order, in a nest of one point.
bool leavesSerialWork(const Block &steps);

} // namespace lowtune::ir
