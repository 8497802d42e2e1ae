// TOSA's branches and loops as those of scf.
#pragma once

#include "mlir/IR/Operation.h"

namespace lowtune {

/// tosa.cond_if becomes scf.if, and tosa.while_loop scf.while. Upstream's tosa-to-scf takes neither
/// one inside another of its kind, nor a condition whose one element has a rank above 0.
void lowerTosaControlFlow(mlir::Operation *function);

} // namespace lowtune
