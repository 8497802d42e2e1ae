// Recognises a matrix product from its accesses: batched, transposed, scaled, or a convolution.
#pragma once

#include "core/analysis/Reduction.h"

namespace lowtune::ir {

/// A nest of the form
///
///   nest batch, rows, columns {
///     before
///     for depth { accumulator = update(accumulator, left(batch, rows, depth),
///                                                   right(batch, columns, depth)) }
///     after
///   }
///
/// where `left` and `right` are any expressions, and `before` and `after` have no loops. The
/// columns include the innermost loop of the nest that is not a batch loop.
struct Contraction {
  std::vector<Expr> batch, rows, columns, depth;
  Block before, after;
  ArrayId accumulator = 0;
  Expr left, right;
  Expr update; ///< Contains `left`, `right` and the load of the accumulator.

  static std::optional<Contraction> of(const Nest &nest, const Symbols &symbols);

  /// The same computation with rows and columns exchanged.
  Contraction transposed() const;
  /// The same computation with exactly one loop in each group.
  Contraction flattened(Symbols &symbols) const;

  /// `update` on other values, which may be vectors.
  Expr updated(const Expr &sum, const Expr &leftValue, const Expr &rightValue) const;
  /// Whether the update is `accumulator + left * right`, up to conversions and a scale, so that
  /// operands of zero leave the sum as it is.
  bool isSumOfProducts() const;
  /// Whether it is that, with no conversion and no scale.
  bool addsPlainProducts() const;
};

/// An operand without the conversion that widens it.
Expr narrowed(const Expr &operand);

} // namespace lowtune::ir
