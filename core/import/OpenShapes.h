// The shapes that follow from the arguments, but that upstream's folders leave open.
#pragma once

namespace mlir {
class Operation;
}

namespace lowtune {

/// Carries known shapes through reshapes, scf.while, scf.if and element-wise ops. Throws InputError
/// where the shape of a reshape, or of what a loop carries, stays open or contradicts another.
void settleOpenShapes(mlir::Operation *module);

} // namespace lowtune
