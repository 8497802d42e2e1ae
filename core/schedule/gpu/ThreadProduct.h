// The micro-kernel of a matrix product on a GPU: a thread's share of its block's tile.
#pragma once

#include "core/schedule/gpu/Staging.h"

namespace lowtune::ir {

/// Which elements of the block's tile of C a thread sums.
struct AccumulatorLayout {
  Type type; ///< Of each accumulator, whose lanes are neighbouring columns.
  std::vector<std::pair<Expr, Expr>> positions; ///< The row and first column of each.
};

class ThreadProduct {
public:
  virtual ~ThreadProduct() = default;

  virtual AccumulatorLayout layout(const Expr &thread) const = 0;
  /// Adds one stage of A times B to `accumulators`, which holds them in the order of the layout.
  virtual Block multiply(const Contraction &product, const StagedOperand &a, const StagedOperand &b,
                         const Expr &stage, const Expr &thread, ArrayId accumulators,
                         Symbols &symbols) const = 0;
};

} // namespace lowtune::ir
