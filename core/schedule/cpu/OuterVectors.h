// Outer-loop vectorisation within a body: vectors run along a parallel loop around other loops,
// where those would gather or must keep their order.
//
//   parallel for p { s = 0; for k { s += x[k] * w[k, p] }; y[p] = s }
//   =>  for p by 8 { s = <0>; for k { s += <x[k]> * w[k, p:8] }; y[p:8] = s }
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The variable of the first such loop; empty if there is none.
Expr outerVectorLoop(llvm::ArrayRef<Stmt> block);

/// Distributes such loops, and elsewhere the innermost loops, over `groups` vectors.
Block vectorizeInside(Block block, int64_t lanes, int64_t groups, Symbols &symbols);

} // namespace lowtune::ir
