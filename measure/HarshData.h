// Test data with the values that mild data lacks: infinities, NaNs, zeros of both signs, subnormal,
// tiny and huge numbers, and the ends of each integer type.
#pragma once

#include "measure/Runner.h"

namespace lowtune {

/// One NaN among a thousand terms hides all else, so the kinds of value come in separate mixes.
enum class Mix : std::uint8_t {
  Everything,
  Rare,     ///< Mild, with a harsh value in about every other sum.
  Zeros,    ///< Of either sign; integers are -1, 0 and 1.
  Tiny,     ///< Subnormal.
  Mild,     ///< Of either sign.
  Positive, ///< Mild.
  Infinite  ///< Positive; integers are the largest of their type.
};

/// Overwrites `bytes`, which has the buffer's size. `terms` is the length of the longest sum. A
/// long buffer repeats itself after a prime number of elements, so that it is quick to fill.
void drawHarshData(const Buffer &buffer, Mix mix, std::int64_t terms, std::uint64_t seed,
                   Bytes &bytes);

} // namespace lowtune
