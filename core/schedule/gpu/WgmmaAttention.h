// Attention on Hopper. One thread loads Q, K and V by TMA, each into a ring of its own. Each
// consumer warpgroup has 64 queries, and passes its weights to the second product in registers.
// It takes the softmax of one tile of keys while the tensor cores weigh the values of the last:
//
//   scores = Q K0; softmax
//   for each later tile j
//     start scores = Q Kj; rescale the sums; start sums += weights Vj-1
//     wait for the scores; softmax
//     wait for the sums; weights = the scores, rounded
//   rescale the sums; sums += weights Vlast
//
// The consumers may start their products in turn, so that one's softmax meets another's products.
// A block takes several items, and the rings run on from one to the next. The three other warps of
// the producer's warpgroup run the OperandScan.
#pragma once

#include "core/schedule/Family.h"
#include "core/schedule/gpu/AttentionTiles.h"

namespace lowtune::ir {

struct WgmmaAttentionShape {
  AttentionTiling tile;
  int64_t depth = 16; ///< All of it, padded.
  Scalar element = Scalar::F16;
  int64_t weightTerms = 1;
  int64_t stages = 2, queryStages = 1;
  int64_t blocks = 0; ///< They take the items in turn; with 0 each has its own.
  bool takesTurns = false;

  int64_t consumers() const;
  /// Those of a consumer's thread that hold scores, weights and sums, and how many may.
  int64_t registers() const {
    return tile.keys / 2 + weightTerms * tile.keys / 4 + tile.channels / 2;
  }
  int64_t mostRegisters() const;
  int64_t sharedBytes() const;
};

/// As stagedAttention. An operand that TMA cannot take is packed first.
std::vector<ScheduledKernel> wgmmaAttention(const Attention &written, const Attention &computed,
                                            const WgmmaAttentionShape &shape,
                                            const Problem &problem, Symbols &symbols);

} // namespace lowtune::ir
