// Copies weights into the order in which a kernel reads them. For constants that happens once.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Makes `nest` read `weights` from a new array with a dimension for each loop of `order`, and
/// gives the kernel that fills it. There is none where the last loop is contiguous already, or
/// where the copy would be larger or not the same.
Block transposeWeights(Nest &nest, const Load &weights, llvm::ArrayRef<Expr> order,
                       Symbols &symbols);

} // namespace lowtune::ir
