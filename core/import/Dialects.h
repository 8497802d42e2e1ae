// Lowerings of the index, shape, complex and vector dialects, which the loop IR does not have.
#pragma once

#include "core/import/Report.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// Ops of the index dialect become those of arith, on 64 bits.
void lowerIndexOps(mlir::Operation *module);

/// Ops of the shape dialect become constants, or else ops of arith, scf and tensor. A constraint
/// that is known to fail is an InputError. The arguments must have their static shapes.
void lowerShapeOps(mlir::Operation *module);

/// Refuses the vectors and complex numbers that cannot be lowered. Arguments and results that are a
/// vector or one complex number become tensors.
void prepareVectorsAndComplex(mlir::func::FuncOp function);

/// Vectors become loops over their lanes. The function has no tensors.
void lowerVectors(mlir::func::FuncOp function);

/// Complex numbers become pairs of floats, and each buffer of them gains a last dimension of 2. The
/// function has no tensors and no linalg ops.
void lowerComplex(mlir::func::FuncOp function);

/// Whether an operand, result or block argument of `op` has a type that matches.
bool touches(mlir::Operation *op, llvm::function_ref<bool(mlir::Type)> matches);

/// The vectors and complex numbers that loops carry and branches yield go through buffers instead.
void carryInMemory(mlir::func::FuncOp function);

} // namespace lowtune
