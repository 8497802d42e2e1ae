// Runnable examples: a `main` that makes inputs, calls a kernel, and prints, times or drops what
// that gives.
#pragma once

#include "core/import/Report.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// What is known of the arguments where an example first calls a function.
struct ExampleCall {
  struct Passed {
    std::optional<std::vector<std::int64_t>> shape;
    std::optional<std::int64_t> integer;
  };
  std::vector<Passed> arguments; ///< Empty where there is no such call.
  std::string place, caller;
  bool wasChosen = false; ///< By chooseKernel, and not by the user.
};

/// The function that runs the file, if it gives its own caller nothing to tune for; else null.
mlir::func::FuncOp findExample(mlir::ModuleOp module);

/// The function that the example is about; null where it does its work itself.
mlir::func::FuncOp chooseKernel(mlir::func::FuncOp example, Notes &notes);

ExampleCall callOf(mlir::func::FuncOp kernel, mlir::func::FuncOp example);

} // namespace lowtune
