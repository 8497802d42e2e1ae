// From a module of functions to one function without calls.
#pragma once

#include "core/import/Report.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// The public functions with a body that nothing calls.
llvm::SmallVector<mlir::func::FuncOp> uncalledFunctions(mlir::ModuleOp module);

/// The function called `name` or, if that is empty, the only public one that nothing calls.
mlir::func::FuncOp chooseEntry(mlir::ModuleOp module, const std::string &name);

/// Erases everything that `entry` does not refer to, directly or through a call.
void dropUnused(mlir::func::FuncOp entry, Notes &notes);

/// Every function in the module has one block. Affine ops may need repairAffine afterwards.
/// The calls that dropRunnerCalls takes out stay.
void inlineCalls(mlir::func::FuncOp entry);

} // namespace lowtune
