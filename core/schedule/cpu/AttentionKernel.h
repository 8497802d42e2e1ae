// The loops of fused attention on the CPU, as drawn in CpuAttention.cpp.
#pragma once

#include "core/analysis/Attention.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune::ir {

struct AttentionBlocking {
  Axis queries, keys; ///< Their blocks are the rows and the columns of a micro-tile of scores.
  int64_t lanes = 1, unroll = 1, threads = 1;
  int64_t parts = 1; ///< Of the keys, which different threads may take.
  bool packQueries = false, packValues = true, skipHidden = false, prefetch = false;
};

/// The kernels of a flattened attention: one, and with several parts another that merges them.
std::vector<ScheduledKernel> attentionKernels(const Attention &attention,
                                              AttentionBlocking blocking, Symbols &symbols);

} // namespace lowtune::ir
