// Gives values from --arg to globals that another file sets, as a C program does with its sizes.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

struct GlobalValues {
  std::vector<std::string> otherArguments; ///< The options that name no global.
  /// " --arg n=N" for each global that has no value and sets how much work is done, or where.
  std::string missingFlags;
};

/// Takes `NAME=VALUE` or `@NAME=VALUE`, with the elements of an array joined by `x`. Loads from a
/// global that the function never writes become constants. Throws InputError.
GlobalValues giveGlobalsValues(mlir::func::FuncOp function, llvm::ArrayRef<std::string> arguments);

} // namespace lowtune
