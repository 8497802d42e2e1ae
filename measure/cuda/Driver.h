// The CUDA driver as the tuner uses it: with exceptions.
#pragma once

#include "runtime/Driver.h"

#include <memory>
#include <stdexcept>
#include <string>

namespace lowtune::cuda {

using Address = CudaAddress;
using Handle = CudaHandle;
using Result = CudaResult;

/// With the call that destroys it.
using OwnedHandle = std::unique_ptr<void, Result (*)(Handle)>;

/// All work goes to the default stream, the null handle, so that it runs in the order of the calls.
struct Driver : CudaDriver {
  /// Loads the library for good and initialises it. Throws std::runtime_error, saying why there is
  /// no usable GPU.
  static Driver load(const char *library = "libcuda.so.1");

  /// "CUDA_ERROR_ILLEGAL_ADDRESS (700)".
  std::string describe(Result result) const;
  /// Throws VariantFailure for a fault in a kernel, which any later call may report, and
  /// std::runtime_error for any other failure. `action` completes "while".
  void check(Result result, std::string_view action) const;
  void synchronize() const;

  int version = 0; ///< The newest CUDA that the driver supports: 13000 for 13.0.
};

/// The path of the loaded library that holds `symbol`, with links resolved.
std::string libraryOf(const void *symbol);

} // namespace lowtune::cuda
