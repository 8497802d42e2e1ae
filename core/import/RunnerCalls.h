// The printing and the clocks of MLIR's runner library, which tuned code does without.
#pragma once

#include "core/import/Report.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// vector.print, or a call of a function `print...` that has neither a body nor results.
bool isPrint(mlir::Operation *op);

/// A call of rtclock or nanoTime, where the file gives them no body.
bool isClock(mlir::Operation *op);

/// Erases the prints of a function whose other calls are inlined, and makes its clocks read zero. A
/// function that returns nothing but constants and times then also returns what it printed. If
/// `isExample` and it printed nothing either, it returns what it computed and dropped.
void dropRunnerCalls(mlir::func::FuncOp function, bool isExample, Notes &notes);

} // namespace lowtune
