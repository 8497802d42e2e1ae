// The micro-kernel of a matrix product on a GPU: a thread's share of its block's tile.
#pragma once

#include "core/schedule/gpu/Staging.h"

namespace lowtune::ir {

/// Which elements of the block's tile of C a thread sums.
struct AccumulatorLayout {
  Type type; ///< Of each accumulator, whose lanes are neighbouring columns.
  std::vector<std::pair<Expr, Expr>> positions; ///< The row and first column of each.
};

/// A step of K that has arrived in shared memory.
struct StagedStep {
  Expr stage;
  Expr remaining; ///< How much of K is left at its start. Whatever follows that is padding.
};

class ThreadProduct {
public:
  virtual ~ThreadProduct() = default;

  virtual AccumulatorLayout layout(const Expr &thread) const = 0;
  /// Adds one step of A times B to `accumulators`, which holds them in the order of the layout.
  virtual Block multiply(const Contraction &product, const StagedOperand &a, const StagedOperand &b,
                         const StagedStep &step, const Expr &thread, ArrayId accumulators,
                         Symbols &symbols) const = 0;
};

} // namespace lowtune::ir
