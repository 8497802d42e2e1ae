// The loops of a convolution by Winograd's algorithm, as drawn in CpuWinograd.cpp.
#pragma once

#include "core/analysis/SmallFilter.h"
#include "core/schedule/cpu/Tiling.h"
#include "core/schedule/cpu/WinogradTransforms.h"

namespace lowtune::ir {

struct WinogradBlocking {
  Patch patch;
  int64_t lanes = 1, mr = 1, nr = 1; ///< A micro-tile has MR patches and NR output channels.
  int64_t chunk = 1;                 ///< About how many patches are transformed at a time.
  int64_t threads = 1;
  bool dividesChannels = false; ///< Threads share the output channels before the patches.
};

inline int64_t countPatches(const SmallFilter &filter, int64_t side) {
  return extentOf(filter.batch) * ceilDiv(extentOf(filter.y), side) *
         ceilDiv(extentOf(filter.x), side);
}

/// `problem` is what `filter` was found in.
std::vector<ScheduledKernel> winogradKernels(SmallFilter filter, const WinogradBlocking &blocking,
                                             const Problem &problem, Symbols &symbols);

} // namespace lowtune::ir
