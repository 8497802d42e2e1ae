// NumPy's .npy files.
#pragma once

#include "core/Scalar.h"
#include "lowtune/Run.h"

namespace lowtune {

/// Whether there is a dtype of this kind with so many bytes.
bool isWidthOf(char kind, int width);

/// Throws InputError, which names `path`.
Array parseNpy(std::string_view contents, const std::string &path);
Array readNpy(const std::string &path);
std::string printNpy(const Array &array);

/// Copies between row-major elements and those at offset + i * strides[0] + j * strides[1].
struct Layout {
  std::vector<std::int64_t> shape, strides;
  std::int64_t offset = 0;
  int width = 1;

  Bytes gather(const Bytes &strided) const;
  void scatter(const Bytes &dense, Bytes &strided) const;
};

} // namespace lowtune
