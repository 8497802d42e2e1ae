// The micro-kernel for tensor cores: each warp keeps a tile of 16 x 8 fragments of C, and feeds
// mma.sync from shared memory with ldmatrix. Of each fragment, a thread holds two neighbouring
// columns in each of two rows:
//
//            columns 0 1   2 3   4 5   6 7
//   rows 0 and  8     t0    t1    t2    t3
//   rows 1 and  9     t4    t5    t6    t7
//   ...
//   rows 7 and 15    t28   t29   t30   t31
#pragma once

#include "core/schedule/gpu/ThreadProduct.h"

namespace lowtune::ir {

class MmaProduct : public ThreadProduct {
public:
  /// The shape of one mma.sync. Its K is two chunks.
  static constexpr int64_t fragmentM = 16, fragmentN = 8;
  static int64_t fragmentK(Scalar element) { return 2 * chunkBytes / byteSize(element); }

  /// A warp takes warpM x warpN of the block's tile, both multiples of 16.
  MmaProduct(int64_t warpM, int64_t warpN, int64_t warpsAlongN, int64_t tileK)
      : warpM(warpM), warpN(warpN), warpsAlongN(warpsAlongN), tileK(tileK) {}

  AccumulatorLayout layout(const Expr &thread) const override;
  Block multiply(const Contraction &product, const StagedOperand &a, const StagedOperand &b,
                 const StagedStep &step, const Expr &thread, ArrayId accumulators,
                 Symbols &symbols) const override;

private:
  Expr firstRow(const Expr &thread) const;
  Expr firstColumn(const Expr &thread) const;

  int64_t warpM, warpN, warpsAlongN, tileK;
};

} // namespace lowtune::ir
