// Weights of 8 or 4 bits that a product widens and scales as it reads them.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Whether an operand is made of bytes that become floats, times a scale from memory.
bool isDequantized(const Expr &operand);
/// Whether a block multiplies by such an operand.
bool readsQuantized(const Block &block);

/// The vectoriser loads a byte for each lane of 4-bit values. This loads them together:
///
///   select(pack(true, false, true, false), v, shrui(v, 4))    v = pack(w[i], w[i], w[i + 1], w[i +
///   1])
///   =>  pack(u, u >> 4, u >> 8, u >> 12)                      u = w[i +: 2], as one integer
Expr withNibblesJoined(const Expr &vector);
Block withNibblesJoined(Block block);
/// Whether that changes this very node, which is a conversion to floats.
bool joinsNibbles(const Expr &vector);

} // namespace lowtune::ir
