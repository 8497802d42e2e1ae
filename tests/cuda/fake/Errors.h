// The results that the fake driver can name.
#pragma once

#include "measure/cuda/Driver.h"

// X(name without CUDA_ERROR_, value, description)
#define FAKE_CUDA_ERRORS(X)                                                                        \
  X(INVALID_VALUE, 1, "invalid argument")                                                          \
  X(OUT_OF_MEMORY, 2, "out of memory")                                                             \
  X(NOT_INITIALIZED, 3, "cuInit has not been called")                                              \
  X(STUB_LIBRARY, 34, "the driver is a stub")                                                      \
  X(DEVICE_UNAVAILABLE, 46, "the device is busy or unavailable")                                   \
  X(NO_DEVICE, 100, "no device is visible")                                                        \
  X(INVALID_DEVICE, 101, "invalid device ordinal")                                                 \
  X(INVALID_IMAGE, 200, "the image is invalid")                                                    \
  X(INVALID_CONTEXT, 201, "invalid device context")                                                \
  X(NO_BINARY_FOR_GPU, 209, "no kernel image is available for the device")                         \
  X(INVALID_PTX, 218, "the PTX cannot be compiled")                                                \
  X(UNSUPPORTED_PTX_VERSION, 222, "the PTX is newer than the driver")                              \
  X(FILE_NOT_FOUND, 301, "file not found")                                                         \
  X(INVALID_HANDLE, 400, "invalid resource handle")                                                \
  X(ILLEGAL_STATE, 401, "the operation cannot be done in the present state")                       \
  X(NOT_FOUND, 500, "named symbol not found")                                                      \
  X(NOT_READY, 600, "device not ready")                                                            \
  X(ILLEGAL_ADDRESS, 700, "an illegal memory access was encountered")                              \
  X(LAUNCH_OUT_OF_RESOURCES, 701, "too many resources requested for launch")                       \
  X(LAUNCH_TIMEOUT, 702, "the launch timed out")                                                   \
  X(CONTEXT_IS_DESTROYED, 709, "the context is destroyed")                                         \
  X(ASSERT, 710, "a device-side assertion failed")                                                 \
  X(ILLEGAL_INSTRUCTION, 715, "an illegal instruction was encountered")                            \
  X(MISALIGNED_ADDRESS, 716, "misaligned address")                                                 \
  X(LAUNCH_FAILED, 719, "unspecified launch failure")                                              \
  X(NOT_SUPPORTED, 801, "operation not supported")                                                 \
  X(STREAM_CAPTURE_UNSUPPORTED, 900, "operation not permitted when a stream is capturing")         \
  X(STREAM_CAPTURE_INVALIDATED, 901, "an earlier error has ruined the capture")                    \
  X(STREAM_CAPTURE_MERGE, 902, "the operation would merge two captures")                           \
  X(STREAM_CAPTURE_UNMATCHED, 903, "the capture did not begin in this stream")                     \
  X(STREAM_CAPTURE_UNJOINED, 904, "the capture has unjoined work")                                 \
  X(STREAM_CAPTURE_ISOLATION, 905, "dependency on work outside the capture")                       \
  X(STREAM_CAPTURE_IMPLICIT, 906, "the legacy stream would depend on a capturing stream")          \
  X(CAPTURED_EVENT, 907, "the event was last recorded in a capture")                               \
  X(STREAM_CAPTURE_WRONG_THREAD, 908, "the capture began in another thread")                       \
  X(UNKNOWN, 999, "unknown error")

namespace lowtune::fake::error {

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
#define FAKE_CONSTANT(name, value, description) inline constexpr auto name = CudaResult(value);
FAKE_CUDA_ERRORS(FAKE_CONSTANT)
#undef FAKE_CONSTANT
// NOLINTEND(readability-identifier-naming)

} // namespace lowtune::fake::error
