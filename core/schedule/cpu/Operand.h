// An operand of a matrix product on the CPU, as it lies in the user's memory.
#pragma once

#include "core/analysis/Contraction.h"

namespace lowtune::ir {

/// A(m, k) or B(n, k): any expression of two loops, and perhaps of the batch.
struct Operand {
  Expr value;
  Expr mn, k; ///< The loop over M for A or over N for B, and the loop over K.
  /// For a dot product: each step takes so many neighbours along K, joined into one integer.
  int64_t group = 1;
  Expr padding = {}; ///< What fills the last step. By default zero.

  /// Of a flattened contraction.
  static Operand a(const Contraction &flat) { return {flat.left, flat.rows[0], flat.depth[0]}; }
  static Operand b(const Contraction &flat) { return {flat.right, flat.columns[0], flat.depth[0]}; }

  int64_t steps() const { return ceilDiv(extentOf(k), group); }
  /// Of one step.
  Scalar element() const;
  Expr at(const Expr &position, const Expr &step) const;
  /// `lanes` steps from `step` on; those past the end are padding.
  Expr alongK(const Expr &position, const Expr &step, int64_t lanes, Symbols &symbols) const;
  /// `count` positions from `first` on, in a vector of `lanes`.
  Expr alongMn(const Expr &first, int64_t count, const Expr &step, int64_t lanes,
               Symbols &symbols) const;

  /// Whether neighbouring values of `var` lie side by side in memory.
  bool isContiguous(const Expr &var) const;
  /// The same along K, where two weights may share a byte, and a group of them a scale.
  bool isKMajor() const;
  /// For what `value` loads at one point of its loops, wherever that is known without loading.
  Block prefetch(const Expr &position, const Expr &depth) const;
  /// Whether it comes from constants alone, and a copy for each batch would be no larger than they.
  bool canPrepack(const Expr &batch, const Symbols &symbols) const;
};

} // namespace lowtune::ir
