// What the runtime has to provide for the kernels of a CPU artifact.
#pragma once

#include "core/Artifact.h"

#include <algorithm>

namespace lowtune {

struct CpuNeeds {
  int threads = 1;
  std::size_t stackBytes = 0;
};

inline CpuNeeds cpuNeedsOf(const Artifact &artifact) {
  CpuNeeds needs;
  for (const Kernel &kernel : artifact.kernels)
    needs.threads = std::max<int>(needs.threads, kernel.grid.x);
  for (const Module &module : artifact.modules)
    needs.stackBytes = std::max<std::size_t>(needs.stackBytes, module.stackBytes);
  return needs;
}

} // namespace lowtune
