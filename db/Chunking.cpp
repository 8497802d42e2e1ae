#include "db/Chunking.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>

namespace lowtune {

/// With the "gear" hash. Other numbers here would share no piece with the files that are stored.
static std::size_t firstCut(std::string_view text) {
  constexpr std::size_t shortestPiece = 16 << 10;
  constexpr int rareBits = 15;
  static const auto gear = [] {
    std::array<std::uint64_t, 256> values{};
    std::ranges::generate(values, std::mt19937_64()); // NOLINT(bugprone-random-generator-seed)
    return values;
  }();
  const std::size_t end = std::min(text.size(), longestPiece);
  std::uint64_t hash = 0;
  for (std::size_t i = shortestPiece; i < end; ++i) {
    hash = (hash << 1) + gear[static_cast<unsigned char>(text[i])];
    if (hash >> (64 - rareBits) == 0)
      return i + 1;
  }
  return end;
}

std::vector<std::string_view> cutIntoPieces(std::string_view contents) {
  std::vector<std::string_view> pieces;
  while (!contents.empty()) {
    pieces.push_back(contents.substr(0, firstCut(contents)));
    contents.remove_prefix(pieces.back().size());
  }
  return pieces;
}

} // namespace lowtune
