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
/// function that returns nothing but constants and times then also returns what it printed. If it
/// printed nothing and writes no argument either, and reads a clock or `isExample` (or is the
/// kernel of one), it returns what it computed and dropped.
void dropRunnerCalls(mlir::func::FuncOp function, bool isExample, Notes &notes);

} // namespace lowtune
