// vdpbf16ps takes subnormal operands and sums for zero. Neither can occur while every operand is 0
// or at least 2^-56 in size: with its 8 bits such a value is a multiple of 2^-63, so each product,
// and each rounded sum of them, is a multiple of 2^-126, the least normal f32. Packing notices the
// smaller values, and the micro-kernel then widens to f32 instead.
#pragma once

#include "core/schedule/cpu/Packing.h"

namespace lowtune::ir {

struct WatchedPanels {
  std::unique_ptr<PanelSource> source;
  /// Whether a tiny value has been packed since the first tile of K, whose sums are carried on.
  Expr hasTinyValue;
};

/// `source` copies pairs of bf16.
WatchedPanels watchForTinyValues(std::unique_ptr<PanelSource> source, Symbols &symbols);

} // namespace lowtune::ir
