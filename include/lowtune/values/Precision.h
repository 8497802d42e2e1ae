// How freely a variant may round.
#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
namespace lowtune {

enum class Precision : std::uint8_t {
  Strict,  ///< No float sum is reordered and no multiply-add is fused.
  Default, ///< Both are allowed.
  Tf32,    ///< In addition, f32 contractions may round their operands to TF32.
  Relaxed, ///< In addition, convolutions may use Winograd's algorithm, and subnormals be flushed.
};
/// "strict", "default", "tf32" or "relaxed".
const char *nameOf(Precision precision);

} // namespace lowtune
#pragma GCC visibility pop
