// Seeded float kernels of the kinds that models have: products with prologues, scales and
// epilogues, passes over rows, and element-wise functions.
#pragma once

#include "tests/hunt/Writer.h"

namespace lowtune {

/// The precision lets variants reorder sums, fuse multiply-adds and approximate functions.
GeneratedProgram generateKernelProgram(std::uint64_t seed);

} // namespace lowtune
