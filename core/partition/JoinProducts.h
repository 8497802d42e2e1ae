// Makes one product of several that share an input, as those for Q, K and V do. Their columns lie
// side by side, and each keeps its own epilogue:
//
//   nest i, j in 0..64 { q[i, j] = x[i] . a[j] }        nest i, j in 0..96 {
//   nest i, j in 0..32 { k[i, j] = x[i] . b[j] }   =>     s = x[i] . (j < 64 ? a[j] : b[j - 64])
//                                                         if j < 64 { q[i, j] = s }
//                                                         else { k[i, j - 64] = s } }
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Joins products outside host loops.
void joinProducts(Function &program);

} // namespace lowtune::ir
