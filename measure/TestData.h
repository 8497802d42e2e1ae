// The seeded data that variants are checked and timed on.
#pragma once

#include "core/Mantissa.h"
#include "measure/Runner.h"

#include <cstring>

namespace lowtune {

/// Every byte of memory that holds no value yet. It makes a NaN that no arithmetic gives.
constexpr std::byte poisonOf(Scalar type) {
  return static_cast<std::byte>(isFloat(type) ? 0xff : 0xa5);
}

struct DataRecipe {
  std::uint64_t seed = 0;
  bool positive = false; ///< For programs that take roots or logarithms of their inputs.
  /// The user's own data for the first buffers, in place of drawn values.
  std::shared_ptr<const HostBuffers> samples = {};
  bool ones = false; ///< Integers without a range are 1, for programs that take them as masks.
  /// Recurrence::columns, for data on which recurrences are stable. Empty for any other.
  std::vector<std::int64_t> dominant = {};
};

/// Floats have a magnitude in [1/8, 1), so that no term of a sum is too small to be missed.
/// Dominant data scales them by about 1 / (4 sqrt(n)) in a row or a vector of n, and has [1, 2) on
/// the diagonal of a matrix. With random signs, the rest of a matrix then has a norm of about 1/4.
/// Integers are in Buffer::range, else from 1 to at most 31: valid as divisors and as shifts.
/// Buffers that are written and not read are poisoned.
HostBuffers drawTestData(std::span<const Buffer> buffers, const DataRecipe &recipe);

/// Roughly the fraction by which `perturb` moves a value.
inline constexpr double perturbation = 1.0 / 45;
enum class Nudge : std::uint8_t { Perturbation, LastBit };
/// Moves every float of the data up or down a little, except near 0 and infinity.
void perturb(std::span<const Buffer> buffers, HostBuffers &data, std::uint64_t seed, Nudge by);

/// An element's value, with all the digits that tell it from its neighbours.
std::string showElement(Scalar type, std::uint64_t bits);

/// The stored bits of an element, zero-extended.
inline std::uint64_t bitsAt(const Bytes &bytes, int width, std::int64_t index) {
  auto load = [&]<typename Word>(Word word) -> std::uint64_t {
    std::memcpy(&word, bytes.data() + index * sizeof word, sizeof word);
    return word;
  };
  if (width >= 4)
    return width == 4 ? load(std::uint32_t()) : load(std::uint64_t());
  return width == 1 ? load(std::uint8_t()) : load(std::uint16_t());
}

inline void setBitsAt(Bytes &bytes, int width, std::int64_t index, std::uint64_t bits) {
  std::memcpy(bytes.data() + index * width, &bits, width);
}

} // namespace lowtune
