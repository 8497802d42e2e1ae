// Makes a function compute with more digits than it asks for.
#pragma once

#include "core/Plan.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// All floats of the function become f64, or f80 where it has only f64. Its arguments, which are
/// `buffers`, and the globals keep their types: they are copied on entry, and what is written is
/// rounded back at the end.
void widen(mlir::func::FuncOp function, std::span<const Buffer> buffers);

} // namespace lowtune
