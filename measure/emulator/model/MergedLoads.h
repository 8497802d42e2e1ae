// ptxas makes one vector load of neighbouring loads from shared memory, where it is aligned:
//
//   ld.shared.f32 a, [p+16];  ld.shared.f32 b, [p+20];   ->   LDS.64 {a, b}, [p+16]
#pragma once

#include "measure/emulator/ptx/FlowGraph.h"

#include <map>

namespace lowtune::emulator {

/// A load's place in the vector that it would be part of.
struct Merge {
  std::uint32_t bytes = 0, offset = 0; ///< No bytes where there is none.
};

std::map<const ptx::Instruction *, Merge> findMergedLoads(const ptx::Function &function,
                                                          std::span<const ptx::BasicBlock> blocks);

} // namespace lowtune::emulator
