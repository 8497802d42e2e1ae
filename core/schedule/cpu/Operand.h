// An operand of a matrix product on the CPU, as it lies in the user's memory.
#pragma once

#include "core/analysis/Contraction.h"

namespace lowtune::ir {

/// A(m, k) or B(n, k): any expression of two loops, and perhaps of the batch.
struct Operand {
  Expr value;
  Expr mn, k; ///< The loop over M for A or over N for B, and the loop over K.

  /// Of a flattened contraction.
  static Operand a(const Contraction &flat) { return {flat.left, flat.rows[0], flat.depth[0]}; }
  static Operand b(const Contraction &flat) { return {flat.right, flat.columns[0], flat.depth[0]}; }

  Scalar element() const { return value->type.element; }
  Expr at(const Expr &position, const Expr &step) const;
  /// Whether neighbouring values of `var` lie side by side in memory.
  bool isContiguous(const Expr &var) const;
  /// For what `at` would load, wherever that is known without loading.
  Block prefetch(const Expr &position, const Expr &step) const;
  /// Whether it comes from constants alone, and a copy for each batch would be no larger than they.
  bool canPrepack(const Expr &batch, const Symbols &symbols) const;
};

} // namespace lowtune::ir
