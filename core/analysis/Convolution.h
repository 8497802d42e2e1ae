// Recognises a convolution from its accesses: dense, grouped, depthwise or pointwise, in any
// layout.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A nest of the form
///
///   nest points { before; for depth { sum += image * weights }; after }
///
/// where each factor loads one element. Either a window slides over the image, or it has two loops
/// of pixels that the weights lack.
struct Convolution {
  std::size_t position = 0; ///< Of the sum's outermost loop, in the nest's body.
  std::vector<Expr> depth;
  Load image, weights;
  IdSet window; ///< The loops of `depth` that walk the window; none if it is pointwise.

  static std::optional<Convolution> of(const Nest &nest, const Symbols &symbols);

  /// The loops over the channels of the image and of the result.
  IdSet channels() const { return weights.index->vars - window; }
  bool isDepthwise() const { return window.size() == depth.size(); }
};

} // namespace lowtune::ir
