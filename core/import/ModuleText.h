// Modules as text or bytecode, and back.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lowtune {

/// It ends with a newline, and by default has no aliases and no locations.
std::string textOf(mlir::Operation *op,
                   const mlir::OpPrintingFlags &flags = mlir::OpPrintingFlags().useLocalScope());
std::string bytecodeOf(mlir::ModuleOp module);

/// Null, with the first error, where it does not parse or verify.
mlir::OwningOpRef<mlir::ModuleOp> parseModule(mlir::MLIRContext &context, std::string_view text,
                                              std::string *error = nullptr);

} // namespace lowtune
