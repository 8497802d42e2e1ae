// Guesses which machine instructions each basic block becomes, and how long one warp takes over it.
#pragma once

#include "measure/emulator/Counts.h"
#include "measure/emulator/ptx/FlowGraph.h"

namespace lowtune::emulator {

/// One for each block. Memory requests are left out: they are counted as they happen.
std::vector<Counts> blockCostsOf(const ptx::Function &function,
                                 std::span<const ptx::BasicBlock> blocks);

} // namespace lowtune::emulator
