// Replaces loads by formulas, where an array holds a function of its subscript alone.
//
//   nest i { r[i] = i };  nest i, j { m[i, j] = r[j] > r[i] }        m[q, k]   =>   q < k
//
// A causal mask then takes no memory, and shows which keys it hides.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// `block` runs after the kernels `earlier`. Constants that hold one value throughout count too.
Block inlineFormulas(Block block, llvm::ArrayRef<Stmt> earlier, const Symbols &symbols);

} // namespace lowtune::ir
