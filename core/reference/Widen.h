// Makes a function compute with more digits than it asks for.
#pragma once

#include "core/Plan.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// All floats of the function become f64, or f80 where it has only f64. Its arguments, which are
/// `buffers`, and the globals keep their types: they are copied on entry, and what is written is
/// rounded back at the end.
void widen(mlir::func::FuncOp function, std::span<const Buffer> buffers);

/// As `widen`, but the terms of each addition are rounded to the digits of their own type, each in
/// a way of its own. So equal sums no longer cancel, as in a variant that orders them differently:
///
///   s + t   =>   f32(s * 0.81) / 0.81 + f32(t * 0.62) / 0.62
///
/// The errors are as large as those of ordinary rounding. A term that needs none stays as it is.
void scrambleRounding(mlir::func::FuncOp function, std::span<const Buffer> buffers);

} // namespace lowtune
