// A thread's share of the softmax of a tile of queries, in registers. The products that fill
// `scores` and add to `sums` are the kernel's; between them, for each tile of keys and each row:
//
//   scores = score(scores), and -inf where a key is hidden
//   new peak = max(peak, the scores of all the threads that share the row)
//   scores = their weights; total = total * rescaling + their sum
//   sums = sums * rescaling
#pragma once

#include "core/schedule/gpu/AttentionTiles.h"
#include "core/schedule/gpu/ThreadProduct.h"

namespace lowtune::ir {

/// Which scores and sums of the block's tile a thread holds. Both have the same rows.
struct SoftmaxLayout {
  AccumulatorLayout scores, sums;
  int64_t team = 4; ///< The neighbouring lanes that share a row.
};

class ThreadSoftmax {
public:
  ThreadSoftmax(const AttentionTiles &tiles, const SoftmaxFormula &formula, SoftmaxLayout layout,
                Symbols &symbols);

  Block start() const;
  /// Turns the products with a tile of keys into weights. The whole warp must run it.
  Block weigh(const Expr &keyTile) const;
  /// It must run between `weigh` and the product of those weights with the values.
  Block rescaleSums() const;
  /// One of the `weightTerms` of two neighbouring weights.
  Expr weightPair(int64_t first, int64_t term) const;
  int64_t weightTerms() const { return formula.weightTerms; }

  struct Row {
    Expr place;                        ///< In the tile.
    std::vector<int64_t> scores, sums; ///< Its elements of the two arrays.
    ArrayId peak = 0, total = 0, rescaling = 0;
  };

  const SoftmaxLayout layout;
  std::vector<Row> rows;
  const ArrayId scores, sums;

private:
  Block score(const Expr &keyTile) const;
  Block hide(const Expr &keyTile) const;
  /// `op` over `start` and a row's scores.
  Expr fold(Opcode op, const Expr &start, const Row &row) const;

  const AttentionTiles &tiles;
  const SoftmaxFormula &formula;
  Symbols &symbols;
};

} // namespace lowtune::ir
