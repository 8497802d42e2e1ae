// Where the visible keys end under a mask that is data, such as a tensor of 0 and -inf. A kernel
// before the attention reads the mask, a warp for each row, and notes one end for each few rows:
//
//   x x . . . . . .
//   x x x . . . . .      3
//   x . x x x . . .
//   x x x x . . . .      5
//
// A key is hidden where its mask is below -1e36. A row with no other key weighs them all, so its
// end is the last key. For a constant mask the kernel runs once.
#pragma once

#include "core/analysis/Attention.h"

namespace lowtune::ir {

class MaskExtents {
public:
  /// A hidden key has no weight in a row whose peak is above this.
  static constexpr double leastPeak = -1e35;

  /// `mask` is of the loops of `attention`, which is flattened. Tiles have `tileQueries` rows.
  MaskExtents(const Attention &attention, const Expr &mask, int64_t tileQueries, Symbols &symbols);

  /// How many neighbouring batches have the same mask.
  static int64_t batchesSharing(const Attention &attention, const Expr &mask, Symbols &symbols);

  ScheduledKernel kernel() const;
  /// For a tile of queries in the attention's batch.
  Expr endOfTile(const Expr &queryTile) const;

private:
  /// Leaves in `end` where the keys end that this `lane` finds visible.
  Block scanRow(const Expr &row, const Expr &lane, ArrayId end) const;

  const Attention &attention;
  Expr mask;
  Symbols &symbols;
  int64_t sharing, rows, tileQueries, rowsOfGroup, groups;
  ArrayId ends;
};

} // namespace lowtune::ir
