// The test data of an array that holds the row offsets of a sparse matrix.
#pragma once

#include "core/Scalar.h"

#include <optional>

namespace lowtune {

/// The Buffer::range of integers that ascend from the first of `values` to the last. It has its
/// ends swapped, which tells it from a range that integers are drawn from.
constexpr IntRange ascendingThrough(IntRange values) { return {values.hi, values.lo}; }

/// The inverse; nothing for any other range.
constexpr std::optional<IntRange> ascentOf(std::optional<IntRange> range) {
  return range && range->lo > range->hi ? std::optional(IntRange{range->hi, range->lo})
                                        : std::nullopt;
}

} // namespace lowtune
