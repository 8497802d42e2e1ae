// Patterns in flat subscripts: sliding windows, neighbouring points and permuted loops.
#pragma once

#include "core/ir/Index.h"

namespace lowtune::ir {

/// Those of the `reduced` loops that walk a window which the other loops move: kx in
/// in[2 * x + kx].
IdSet windowLoops(const Expr &index, const IdSet &reduced);

/// Whether `b` is what `a` reaches a few iterations away: a[i + 1] beside a[i], but not a[2i + 1]
/// beside a[2i]. Clamping at the edges is ignored.
bool areNeighbours(const Expr &a, const Expr &b);

/// Whether two subscripts of the same loops nest them in different orders.
bool arePermuted(const Expr &a, const Expr &b);

} // namespace lowtune::ir
