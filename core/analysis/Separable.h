// Recognises a depthwise convolution that is joined to a pointwise one.
#pragma once

#include "core/analysis/Contraction.h"

namespace lowtune::ir {

/// A nest of the form
///
///   nest lines, x {
///     for channel { depthwise, which ends with buffer[channel] = ... }
///     for out { before; for k { accumulator += buffer[k] * weights(k, out) }; after }
///   }
///
/// where `buffer` is private.
struct Separable {
  Expr channel;
  Block depthwise;
  ArrayId buffer = 0;
  /// Flattened: the lines are its batch, and x its rows. The left factor reads `buffer` alone.
  Contraction pointwise;

  /// The variable for the lines is new, and comes from `symbols`.
  static std::optional<Separable> of(const Nest &nest, Symbols &symbols);
};

inline bool isSeparable(const Nest &nest, Symbols symbols) {
  return Separable::of(nest, symbols).has_value();
}

} // namespace lowtune::ir
