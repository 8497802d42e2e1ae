// Attention with a block for each item, whose threads stage the operands in shared memory
// themselves. Keys and values have one tile each, and each is loaded while the other is in use:
//
//   load Q and K
//   for each tile of keys
//     wait; barrier; load V;            scores = Q K; softmax
//     wait; barrier; load the next K;   sums += weights V
//
// The products are by mma.sync, with the weights passing in registers, or in f32 by the threads,
// with the weights passing through shared memory. A depth that one tile does not hold is taken in
// steps, each of which loads both Q and K.
#pragma once

#include "core/schedule/gpu/AttentionTiles.h"

namespace lowtune::ir {

struct StagedAttentionShape {
  AttentionTiling tile;
  int64_t depth = 16;           ///< Of a step.
  Scalar element = Scalar::F32; ///< In shared memory. mma.sync multiplies those of 16 bits.
  int64_t warps = 4;
  int64_t team = 4; ///< The lanes that share a row; 4 with mma.sync.
  bool async = false;

  int64_t threads() const;
  /// The f32 that a thread holds: scores and sums.
  int64_t registers() const { return tile.queries * (tile.keys + tile.channels) / threads(); }
  int64_t sharedBytes() const;
};

/// Both are flattened alike. `computed` is what the products take, and `written` the program's.
std::vector<ScheduledKernel> stagedAttention(const Attention &written, const Attention &computed,
                                             const StagedAttentionShape &shape, Symbols &symbols);

} // namespace lowtune::ir
