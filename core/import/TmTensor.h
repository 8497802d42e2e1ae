// The tm_tensor dialect, in which torch-mlir leaves what linalg cannot express.
#pragma once

namespace mlir {
class MLIRContext;
class Operation;
} // namespace mlir

namespace lowtune {

/// Lets the context read the ops as text and as bytecode, and fold known shapes into them.
void loadTmTensor(mlir::MLIRContext &context);

/// The ops become loops. Call it once shapes are known.
void lowerTmTensor(mlir::Operation *module);

} // namespace lowtune
