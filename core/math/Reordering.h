// Fast-math flags that give LLVM the freedom of the default precision, and no more.
#pragma once

namespace mlir {
class Operation;
} // namespace mlir

namespace lowtune {

/// Lets multiplies and adds fuse, and the sums that loops accumulate be reordered:
///
///   s[i] = s[i] + (a + b) * c      `contract` on all three, and `reassoc` on the outer addition
void allowReordering(mlir::Operation *root);

} // namespace lowtune
