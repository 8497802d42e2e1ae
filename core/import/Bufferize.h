// From TOSA and tensors to linalg on buffers.
#pragma once

#include "core/import/Report.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

void inferTosaShapes(mlir::Operation *module, Notes &notes);

/// TOSA ops become linalg, tensor, arith and scf ops.
void lowerTosa(mlir::func::FuncOp function, Notes &notes);

/// Tensors become memrefs, with identity layouts for arguments and results. No argument that was a
/// tensor is written, and nothing is deallocated. An op that overwrites its whole result gets a
/// buffer of its own, so that what one op hands to the next can be fused away.
void bufferize(mlir::func::FuncOp function);

} // namespace lowtune
