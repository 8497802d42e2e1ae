// The micro-kernel for tensor cores: each warp keeps a tile of 16 x 8 fragments of C, and feeds
// mma.sync from shared memory with ldmatrix. Of each fragment, a thread holds two neighbouring
// columns in each of two rows:
//
//            columns 0 1   2 3   4 5   6 7
//   rows 0 and  8     t0    t1    t2    t3
//   rows 1 and  9     t4    t5    t6    t7
//   ...
//   rows 7 and 15    t28   t29   t30   t31
//
// For wider stores, a thread needs neighbouring columns from several fragments. The lines of a
// K-major B are columns, so they are put in the order that gives this; here for runs of four:
//
//   lines      0 1   2 3   4 5   6 7  |  8 9  10 11  12 13  14 15
//   columns    0 1   4 5   8 9  12 13 |  2 3   6  7  10 11  14 15
//
// Otherwise the four threads of a row trade their sums after the last step.
#pragma once

#include "core/schedule/gpu/ThreadProduct.h"

namespace lowtune::ir {

enum class MatrixOrder : std::uint8_t { MnFastest, KFastest };
/// A warp's read of 16 positions from `first` on, by two chunks from `k` on. With MnFastest that is
/// a fragment of A, and otherwise two of B.
Expr loadFragments(const StagedOperand &staged, const Expr &stage, const Expr &thread,
                   const Expr &first, int64_t k, MatrixOrder order, const Symbols &symbols);

struct WarpTiling {
  int64_t m = 16, n = 16; ///< What a warp takes of the block's tile, both multiples of 16.
  int64_t warpsAlongN = 1, tileK = 1;
  int64_t lanes = 2; ///< The neighbouring columns that a thread should end up with: 2, 4 or 8.
};

/// A part is the K of one mma.sync. Its fragments are one for each 16 rows of A, then a pair for
/// each 16 columns of B.
class MmaProduct : public ThreadProduct {
public:
  /// The shape of one mma.sync. Its K is two chunks.
  static constexpr int64_t fragmentM = 16, fragmentN = 8;
  static int64_t fragmentK(Scalar element) { return 2 * chunkBytes / byteSize(element); }

  MmaProduct(const WarpTiling &tiling, const OperandTraits &a, const OperandTraits &b);

  StagedOperand::Source arrangeA(StagedOperand::Source source) const override;
  StagedOperand::Source arrangeB(StagedOperand::Source source) const override;
  int64_t parts() const override { return warp.tileK / fragmentK(a.element); }
  Fragments read(const StagedProduct &staged, const Expr &stage, int64_t part,
                 PartRead how) const override;
  Block multiply(const StagedProduct &staged, const Expr &remaining, int64_t first,
                 llvm::ArrayRef<Fragments> parts) const override;
  ArrayId regroup(const StagedProduct &staged, Block &code) const override;
  AccumulatorLayout layout(const Expr &thread) const override;

private:
  Expr firstRow(const Expr &thread) const;
  Expr firstColumn(const Expr &thread) const;
  /// The neighbouring columns that a thread has without trading.
  int64_t ownRun() const;
  /// A thread's sums in one of its rows, from left to right. It has two rows in each fragment.
  std::vector<Expr> sumsOfRow(const StagedProduct &staged, int64_t row) const;

  WarpTiling warp;
  OperandTraits a, b;
};

} // namespace lowtune::ir
