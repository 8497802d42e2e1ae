#include "measure/TestData.h"

#include "core/Error.h"

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <random>

namespace lowtune {

static bool isPoisoned(const Buffer &buffer) { return buffer.written && !buffer.read; }

std::string showElement(Scalar type, std::uint64_t bits) {
  return isFloat(type)
             ? concat(std::setprecision(type == Scalar::F64 ? 17 : 9), floatFromBits(type, bits))
             : concat(llvm::SignExtend64(bits, 8 * byteSize(type)));
}

static void drawFloats(const Buffer &buffer, bool positive, std::mt19937_64 &random, Bytes &bytes,
                       double scale = 1) {
  const int width = byteSize(buffer.element);
  const std::uint64_t low = floatToBits(buffer.element, scale / 8);
  const std::uint64_t count = floatToBits(buffer.element, scale) - low;
  for (std::int64_t i = 0; i < buffer.size; ++i) {
    const std::uint64_t word = random();
    const std::uint64_t sign = positive ? 0 : (word & 1) << (8 * width - 1);
    setBitsAt(bytes, width, i, sign | (low + (word >> 1) % count));
  }
}

/// Square matrices that follow each other in a buffer each get a diagonal.
static void drawDominant(const Buffer &buffer, std::int64_t columns, bool positive,
                         std::mt19937_64 &random, Bytes &bytes) {
  if (buffer.size < 2 || isFp8(buffer.element)) {
    drawFloats(buffer, /*positive=*/true, random, bytes);
    return;
  }
  constexpr int mostHalvingsOfF16 = 10;
  const int halvings =
      2 + static_cast<int>(llvm::Log2_64_Ceil(columns ? columns : buffer.size)) / 2;
  drawFloats(buffer, positive, random, bytes,
             std::ldexp(1, buffer.element == Scalar::F16 ? -std::min(halvings, mostHalvingsOfF16)
                                                         : -halvings));
  const std::uint64_t one = floatToBits(buffer.element, 1);
  const std::uint64_t count = floatToBits(buffer.element, 2) - one;
  for (std::int64_t row = 0; columns > 0 && row < buffer.size / columns; ++row)
    setBitsAt(bytes, byteSize(buffer.element), row * columns + row % columns,
              one + random() % count);
}

static void drawIntegers(const Buffer &buffer, bool ones, std::mt19937_64 &random, Bytes &bytes) {
  const int width = byteSize(buffer.element);
  const IntRange range = buffer.range.value_or(
      buffer.element == Scalar::I1 ? IntRange{0, 1}
                                   : IntRange{1, ones ? 1 : std::min(31, 8 * width - 1)});
  const std::uint64_t count = static_cast<std::uint64_t>(range.hi) - range.lo + 1;
  for (std::int64_t i = 0; i < buffer.size; ++i)
    setBitsAt(bytes, width, i, range.lo + (count == 0 ? random() : random() % count));
}

/// As if each nonzero fell into a row by chance: lengths are spread exponentially, and some are 0.
static void drawOffsets(const Buffer &buffer, std::mt19937_64 &random, Bytes &bytes) {
  const IntRange ascent = *buffer.range;
  std::vector<double> starts(buffer.size);
  for (std::int64_t i = 1; i < buffer.size; ++i)
    starts[i] = starts[i - 1] - std::log((static_cast<double>(random() >> 12) + 0.5) * 0x1p-52);
  for (std::int64_t i = 0; i < buffer.size; ++i) {
    const double share = i == 0 ? 0 : starts[i] / starts.back();
    setBitsAt(bytes, byteSize(buffer.element), i,
              ascent.lo + std::llround(share * static_cast<double>(ascent.hi - ascent.lo)));
  }
}

HostBuffers drawTestData(std::span<const Buffer> buffers, const DataRecipe &recipe) {
  std::mt19937_64 random(recipe.seed);
  HostBuffers data;
  for (const Buffer &buffer : buffers) {
    Bytes &bytes = data.emplace_back(buffer.bytes(), poisonOf(buffer.element));
    if (isPoisoned(buffer))
      continue;
    if (recipe.samples && data.size() <= recipe.samples->size())
      bytes = (*recipe.samples)[data.size() - 1];
    else if (isFloat(buffer.element) && !recipe.dominant.empty() && !buffer.range)
      drawDominant(buffer, recipe.dominant.at(data.size() - 1), recipe.positive, random, bytes);
    else if (isFloat(buffer.element))
      drawFloats(buffer, recipe.positive || buffer.range, random, bytes);
    else if (buffer.ascends)
      drawOffsets(buffer, random, bytes);
    else
      drawIntegers(buffer, recipe.ones, random, bytes);
  }
  return data;
}

void perturb(std::span<const Buffer> buffers, HostBuffers &data, std::uint64_t seed, Nudge by) {
  std::mt19937_64 random(seed);
  for (std::size_t b = 0; b < buffers.size(); ++b) {
    if (!isFloat(buffers[b].element) || isPoisoned(buffers[b]))
      continue;
    // The last of 8 bits is no rounding error, but a change of up to a quarter.
    if (by == Nudge::LastBit && isFp8(buffers[b].element))
      continue;
    const int width = byteSize(buffers[b].element);
    const int place = by == Nudge::LastBit ? 0 : mantissaBits(buffers[b].element) - 5;
    const std::uint64_t step = std::uint64_t{1} << std::max(place, 0);
    // Where the last bit is n times too much, moving one value in n^2 moves a sum as far.
    const std::uint64_t rarity = std::uint64_t{1} << 2 * std::max(-place, 0);
    const std::uint64_t infinity =
        floatToBits(buffers[b].element, std::numeric_limits<double>::infinity());
    for (std::int64_t i = 0; i < buffers[b].size; ++i) {
      const std::uint64_t bits = bitsAt(data[b], width, i),
                          size = bits & llvm::maxUIntN(8 * width - 1);
      if (size >= step && size + step < infinity && (rarity == 1 || random() % rarity == 0))
        setBitsAt(data[b], width, i, bits + (random() & 1 ? step : -step));
    }
  }
}

} // namespace lowtune
