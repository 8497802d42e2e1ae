// What a packed copy of a constant operand has to hold. Narrow weights stay narrow: the copy holds
// the parts that the operand is made of, and the micro-kernel puts them together in registers.
//
//   uitofp(w[n, k/2] >> 4*(k%2) & 15) * s[n, k/32]        32 bits for each value
//
//   =>  w[n, k/2], once in 2 steps                        4 bits
//       s[n, k/32], once in 32 steps                      1 bit
#pragma once

#include "core/schedule/cpu/Operand.h"

namespace lowtune::ir {

struct StoredPart {
  Expr value;
  int64_t period = 1; ///< It is the same for so many steps of K.

  double bitsPerStep() const;
};

/// The parts that take the least memory, the largest first. The rest of the operand is element-wise
/// ops on them, and values that do not depend on M or N.
std::vector<StoredPart> storedPartsOf(const Operand &operand);

/// Whether a copy of its values would be larger than its parts.
bool isWidened(const Operand &operand);

} // namespace lowtune::ir
