// How a micro-tile's accumulators get their first values, and where their last ones go.
#pragma once

#include "core/schedule/cpu/MicroKernel.h"

namespace lowtune::ir {

/// The contraction's `before`, such as a fill or a load of C.
Block prologue(MicroTile &tile, Symbols &symbols);
/// Its `after`: whatever was fused behind the product, and the store.
Block epilogue(MicroTile &tile, Symbols &symbols);

/// Between two tiles of K the accumulators wait in scratch memory, one after the other.
Block loadPartialSums(MicroTile &tile, const Scratch &from, const Symbols &symbols);
Block storePartialSums(MicroTile &tile, const Scratch &to);

} // namespace lowtune::ir
