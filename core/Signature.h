// The entry function of a program as its callers see it.
#pragma once

#include "core/Scalar.h"

#include <optional>
#include <string>

namespace lowtune {

enum class ParameterKind : std::uint8_t { Scalar, Tensor, Memref };

/// An argument or result. Element [i, j] lies at offset + i * strides[0] + j * strides[1] of its
/// buffer. Tensors and all results are row-major with offset 0; strides are never negative.
struct Parameter {
  std::string name; ///< As written in the file, without the %; else "arg0", "result0".
  ParameterKind kind = ParameterKind::Memref;
  Scalar element = Scalar::F32;
  bool isUnsigned = false; ///< Declared as ui8 and the like.
  std::vector<std::int64_t> shape, strides;
  std::int64_t offset = 0;
  /// The stored bits of a scalar that the program was specialised to. No other value may be passed.
  std::optional<std::uint64_t> fixedBits;
  std::optional<IntRange> range; ///< From --arg: the integers to draw test data from.
  bool isIndex = false;          ///< Declared as `index`, which is stored as I64.
  /// Declared as complex numbers. Their real and imaginary parts are the last dimension of `shape`.
  bool isComplex = false;

  /// Elements from the start of the buffer to the last one that the layout reaches.
  std::int64_t span() const {
    std::int64_t last = offset;
    for (std::size_t d = 0; d < shape.size(); ++d) {
      if (shape[d] == 0)
        return 0;
      last += (shape[d] - 1) * strides[d];
    }
    return last + 1;
  }
};

/// Argument i is buffer i of the program's plan, and result j is buffer arguments.size() + j.
struct Signature {
  std::string name;
  std::vector<Parameter> arguments, results;
};

} // namespace lowtune
