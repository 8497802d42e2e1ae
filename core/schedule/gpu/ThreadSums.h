// The chains of several points in one thread, with their sums in registers and each operand loaded
// once. The points need not all exist, nor have the same terms.
//
//   for k in 0..j { c[i, j] -= a[i, k] * b[k, j] }       at two rows and two columns
//
//   s00 = c[i0, j0]; ...; s11 = c[i1, j1]
//   for k that some points have     masked
//   for k that all points have      s00 -= a[i0, k] * b[k, j0]; ...; s11 -= a[i1, k] * b[k, j1]
//   for k that some points have     masked
//   c[i0, j0] = s00; ...; c[i1, j1] = s11
//
// A masked step loads only what some point needs. Anything more could race with another block.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

struct SumPoint {
  Substitution at;
  Expr exists;
};

/// Whether rows or columns have a load in common, and the value may be computed from zeros in place
/// of its loads.
bool sharesOperands(const Store &store, const For &row, const For &column);

Block writeSums(const Store &store, const For &depth, llvm::ArrayRef<SumPoint> points,
                Symbols &symbols);

} // namespace lowtune::ir
