// Recognises the convolutions that Winograd's algorithm takes: 3 x 3, in any layout.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A nest of the form
///
///   nest batch, y, x, out {
///     before
///     for in, ky, kx {
///       accumulator += image(batch, stride * y + ky, stride * x + kx, in)
///                      * weights(out, in, ky, kx) }
///     after
///   }
///
/// in f32, where the factors are any expressions. `image` is in terms of `row` and `column`, which
/// stand for the two sums.
struct SmallFilter {
  Expr batch, y, x, out, in, ky, kx, row, column;
  Expr image, weights;
  Block before, after;
  ArrayId accumulator = 0;
  int64_t stride = 1; ///< 1 or 2.

  /// Its variables are new, and come from `symbols`.
  static std::optional<SmallFilter> of(const Nest &nest, Symbols &symbols);
};

} // namespace lowtune::ir
