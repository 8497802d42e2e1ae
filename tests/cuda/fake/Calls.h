// Everything that the fake driver exports. A test holds these against NVIDIA's header.
#pragma once

#include "measure/cuda/Driver.h"

namespace lowtune::fake {

/// CUlaunchConfig.
struct LaunchConfig {
  unsigned grid[3], block[3], sharedBytes;
  cuda::Handle stream;
  const void *attributes;
  unsigned attributeCount;
};

} // namespace lowtune::fake

// X(unused, symbol, parameters), like LOWTUNE_CUDA_CALLS, which the fake has too.
#define FAKE_CUDA_CALLS(X)                                                                         \
  X(_, cuGetErrorString, Result, const char **)                                                    \
  X(_, cuGetProcAddress_v2, const char *, void **, int, std::uint64_t, int *)                      \
  X(_, cuDeviceTotalMem_v2, std::size_t *, int)                                                    \
  X(_, cuDevicePrimaryCtxReset_v2, int)                                                            \
  X(_, cuCtxCreate_v4, Handle *, void *, unsigned, int)                                            \
  X(_, cuCtxDestroy_v2, Handle)                                                                    \
  X(_, cuCtxGetDevice, int *)                                                                      \
  X(_, cuCtxGetDevice_v2, int *, Handle)                                                           \
  X(_, cuCtxGetStreamPriorityRange, int *, int *)                                                  \
  X(_, cuCtxSynchronize, void)                                                                     \
  X(_, cuCtxSynchronize_v2, Handle)                                                                \
  X(_, cuModuleLoad, Handle *, const char *)                                                       \
  X(_, cuModuleLoadDataEx, Handle *, const void *, unsigned, int *, void **)                       \
  X(_, cuModuleGetGlobal_v2, Address *, std::size_t *, Handle, const char *)                       \
  X(_, cuLibraryLoadData, Handle *, const void *, int *, void **, unsigned, int *, void **,        \
    unsigned)                                                                                      \
  X(_, cuLibraryUnload, Handle)                                                                    \
  X(_, cuLibraryGetModule, Handle *, Handle)                                                       \
  X(_, cuLibraryGetKernel, Handle *, Handle, const char *)                                         \
  X(_, cuKernelGetFunction, Handle *, Handle)                                                      \
  X(_, cuFuncGetAttribute, int *, int, Handle)                                                     \
  X(_, cuFuncGetParamInfo, Handle, std::size_t, std::size_t *, std::size_t *)                      \
  X(_, cuFuncSetCacheConfig, Handle, int)                                                          \
  X(_, cuLaunchKernelEx, const lowtune::fake::LaunchConfig *, Handle, void **, void **)            \
  X(_, cuMemGetInfo_v2, std::size_t *, std::size_t *)                                              \
  X(_, cuMemAllocHost_v2, void **, std::size_t)                                                    \
  X(_, cuMemHostAlloc, void **, std::size_t, unsigned)                                             \
  X(_, cuMemAllocManaged, Address *, std::size_t, unsigned)                                        \
  X(_, cuMemHostGetDevicePointer_v2, Address *, void *, unsigned)                                  \
  X(_, cuMemFreeHost, void *)                                                                      \
  X(_, cuPointerGetAttributes, unsigned, int *, void **, Address)                                  \
  X(_, cuMemcpy, Address, Address, std::size_t)                                                    \
  X(_, cuMemcpyAsync, Address, Address, std::size_t, Handle)                                       \
  X(_, cuMemcpyDtoDAsync_v2, Address, Address, std::size_t, Handle)                                \
  X(_, cuMemsetD8_v2, Address, unsigned char, std::size_t)                                         \
  X(_, cuMemsetD32_v2, Address, unsigned, std::size_t)                                             \
  X(_, cuStreamCreateWithPriority, Handle *, unsigned, int)                                        \
  X(_, cuStreamDestroy_v2, Handle)                                                                 \
  X(_, cuStreamQuery, Handle)                                                                      \
  X(_, cuStreamGetCtx_v2, Handle, Handle *, Handle *)                                              \
  X(_, cuEventSynchronize, Handle)                                                                 \
  X(_, cuEventQuery, Handle)                                                                       \
  X(_, cuEventElapsedTime_v2, float *, Handle, Handle)                                             \
  X(_, cuStreamBeginCapture_v2, Handle, int)                                                       \
  X(_, cuStreamEndCapture, Handle, Handle *)                                                       \
  X(_, cuStreamIsCapturing, Handle, int *)                                                         \
  X(_, cuStreamGetCaptureInfo_v3, Handle, int *, std::uint64_t *, Handle *, const Handle **,       \
    const void **, std::size_t *)                                                                  \
  X(_, cuGraphGetNodes, Handle, Handle *, std::size_t *)                                           \
  X(_, cuGraphNodeGetType, Handle, int *)                                                          \
  X(_, cuGraphUpload, Handle, Handle)

// Drivers export these, but CUDA 13's header hides or deprecates them. It has a type for each.
#define FAKE_CUDA_OLDER_CALLS(X)                                                                   \
  X(PFN_cuDeviceComputeCapability_v2000, cuDeviceComputeCapability, int *, int *, int)             \
  X(PFN_cuCtxCreate_v3020, cuCtxCreate_v2, Handle *, unsigned, int)                                \
  X(PFN_cuCtxCreate_v11040, cuCtxCreate_v3, Handle *, void *, int, unsigned, int)
