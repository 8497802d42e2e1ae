// Small rewrites that spare the later stages the rarer ways to say a thing.
#pragma once

#include "core/import/Report.h"

namespace lowtune {

/// Constants and the initial values of globals become DenseElementsAttr, if they have data and do
/// not stay where they are.
void makeConstantsDense(mlir::Operation *module,
                        llvm::function_ref<bool(mlir::Operation *)> stays = nullptr);

/// Undefined scalars become zero.
void defineUndefined(mlir::Operation *module, Notes &notes);

/// Erases cf.assert. One that is reached and known to fail is an InputError.
void dropAssertions(mlir::Operation *module, Notes &notes);

/// Integers lose their signedness, which lies in the ops, and memrefs their memory space.
void simplifyTypes(mlir::Operation *module);

/// The tensor or memref that a chain of casts starts from.
mlir::Value beforeCasts(mlir::Value value);

/// Replaces an op by its one block.
void inlineBody(mlir::Operation *op);

/// Removes scopes and alignment hints, and turns a static memref.reshape into a view.
void removeWrappers(mlir::Operation *module);

/// math.isinf and math.isnormal, which upstream does not lower to LLVM, become comparisons.
void expandFloatClasses(mlir::Operation *module);

/// A shift by the width or more is undefined, and scalar, vector and GPU instructions differ on it.
/// Here it shifts every bit out.
void defineLongShifts(mlir::Operation *module);

} // namespace lowtune
