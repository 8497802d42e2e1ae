// The loops of a matrix product around its micro-kernel, as drawn in CpuPacked.cpp.
#pragma once

#include "core/schedule/cpu/MicroKernel.h"

namespace lowtune::ir {

struct Blocking {
  Axis m, n; ///< Their blocks are MR and NR, and their tiles MC and NC.
  int64_t kc = 1;
  int64_t lanes = 1, unroll = 1, threads = 1;
  bool outerPanelsOfA = true; ///< A panel of A stays in L1 while those of B stream by.
  bool outerTilesOfA = true;  ///< So threads divide M before they divide N.
};

/// The kernels of a flattened contraction: those that pack constants, then the product.
std::vector<ScheduledKernel> macroKernel(const Contraction &product, const Blocking &blocking,
                                         PanelSource &a, PanelSource &b,
                                         const MicroKernel &microKernel, Symbols &symbols);

} // namespace lowtune::ir
