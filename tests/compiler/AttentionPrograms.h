// Attention written op by op, as front ends leave it.
#pragma once

#include <random>
#include <string>

namespace lowtune {

struct AttentionProgram {
  enum class Mask : std::uint8_t { None, Causal, Window, Added, Flags };
  /// What becomes of a row that is masked throughout: NaNs, or zeros in one of three ways.
  enum class Guard : std::uint8_t { None, Clamps, AllHidden, IsNan };

  std::int64_t heads = 2, group = 1, queries = 7, keys = 9, depth = 8, channels = 8;
  std::string type = "f32"; ///< Of the operands, the weights and the result.
  Mask mask = Mask::None;
  Guard guard = Guard::None;
  bool keysAreTransposed = false;

  static AttentionProgram random(std::mt19937_64 &random);
  /// Its arguments are q, k, v, a mask of floats, one of flags, and the result.
  std::string text() const;
};

} // namespace lowtune
