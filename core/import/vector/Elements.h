// Buffers whose elements are vectors.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// The function's own buffers of vectors become buffers of scalars, with the lanes as their last
/// dimensions. Nothing changes if one is an argument, a result or a global, has a layout, or is
/// used for more than loads, stores, copies and casts.
void flattenVectorElements(mlir::func::FuncOp function);

} // namespace lowtune
