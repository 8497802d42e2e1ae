// A hidden key has a weight of 0, but 0 * inf is a NaN, and so is inf - inf in its score. So tiles
// may be skipped only in a batch whose values are finite and whose products stay within 1e15.
//
// A kernel that skips does not wait to know. Each item reads its share of the batch's queries, keys
// and values on the side, and each warp that does so leaves a flag. The next kernel computes a
// batch again, plainly, if one of its flags is set.
#pragma once

#include "core/schedule/gpu/AttentionTiles.h"

namespace lowtune::ir {

class OperandScan {
public:
  /// `warps` of each block take part.
  OperandScan(const AttentionTiles &tiles, int64_t warps, Symbols &symbols);

  /// For a `thread` of those warps, in an item.
  Block scan(const Expr &thread) const;
  /// Adds the batch's flags to a private f32, which a set one turns into a NaN. For a whole warp.
  Block addFlags(ArrayId probe, const Expr &lane) const;

private:
  /// Makes `probe` a NaN if the magnitude of an element passes `limit`.
  Block scanOperand(const Expr &operand, const Expr &rows, const Expr &columns, double limit,
                    const Expr &thread, ArrayId probe) const;

  const AttentionTiles &tiles;
  int64_t warps;
  Symbols &symbols;
  ArrayId flags;
};

} // namespace lowtune::ir
