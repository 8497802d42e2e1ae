// A rectangle of a product's points, with its operands staged in shared memory. The block loads
// each operand along whichever of its loops is contiguous, so that a transposed one coalesces too.
//
//   for i, j, k { c[i, j] -= a[i, k] * a[j, k] }
//
//   for each 16 values of k
//     left[k, i] = a[i, k]; right[k, j] = a[j, k]; barrier
//     for k { s00 -= left[k, i0] * right[k, j0]; ... }; barrier
//
// Rows and columns past the rectangle repeat its last, and their sums are dropped.
#pragma once

#include "core/polyhedral/Box.h"

namespace lowtune::ir {

/// One side of the rectangle. A thread takes `sums` iterations, as far apart as `place` counts.
struct ProductSide {
  polyhedral::Span span;
  Expr place;
  int64_t sums = 1;

  int64_t length() const { return sums * extentOf(place); }
  Expr offsetOf(int64_t sum) const { return place + sum * extentOf(place); }
};

class StagedSums {
public:
  StagedSums(Expr thread, Symbols &symbols) : thread(std::move(thread)), symbols(symbols) {}

  /// All points have the same `depth`, which is not empty. Nothing where there is nothing to stage,
  /// or too much. The whole block must run the code.
  std::optional<Block> write(const Store &store, const ProductSide &rows,
                             const ProductSide &columns, const For &depth);

private:
  ArrayId panel(Scalar element, std::size_t number);
  Block fill(ArrayId panel, const Expr &operand, const ProductSide &side,
             const polyhedral::Span &steps);

  Expr thread;
  Symbols &symbols;
  std::map<std::pair<Scalar, std::size_t>, ArrayId> panels; ///< All products share them.
};

} // namespace lowtune::ir
