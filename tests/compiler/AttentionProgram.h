// Attention of any shape and under several kinds of mask, as MLIR.
#pragma once

#include "core/Error.h"
#include "tests/compiler/Harness.h"

namespace lowtune {

struct AttentionProgram {
  enum class Mask : std::uint8_t {
    None,
    Causal,  ///< -inf is added past the diagonal, which ends at the last key.
    Window,  ///< The score is replaced by -inf outside a band. Its first rows may be empty.
    Bias,    ///< Data is added.
    Lengths, ///< Data says where each row ends, and -inf is added from there on.
    Lowest,  ///< The same with the lowest f32. Some rows have no other.
    Capped,  ///< Causal, of 5 tanh(score).
  };
  static constexpr int masks = 7;

  int batch = 1, group = 1; ///< The heads of a group share their keys and values.
  int queries = 1, keys = 1, depth = 1, channels = 1;
  std::string element = "bf16";
  Mask mask = Mask::None;
  bool guardsEmptyRows = true, roundsWeights = true;
  bool transposesKeys = false, transposesValues = false;
  bool scalesOperands = false; ///< As PyTorch's decomposition does, and not the product.
  bool accumulates = false;    ///< The result is added to what the output holds.

  std::string text() const;
  std::string summary() const;
};

} // namespace lowtune
