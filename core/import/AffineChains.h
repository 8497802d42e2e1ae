// MLIR's canonicalizer composes a chain of affine.apply into one map. A map is a tree, so each link
// that uses its operand twice doubles it:
//
//   %b = affine.apply (d -> d mod 8 * 90 + d floordiv 8)(%a)
//   %c = affine.apply (d -> d mod 9 * 80 + d floordiv 9)(%b)        holds %a four times
#pragma once

#include "mlir/IR/Operation.h"

namespace lowtune {

/// Writes a link in arith where the composed map would grow large, and repairs what uses it.
void cutAffineChains(mlir::Operation *module);

} // namespace lowtune
