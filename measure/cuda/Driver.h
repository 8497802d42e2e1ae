// The part of the CUDA driver API that lowtune calls, declared here and loaded at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

namespace lowtune::cuda {

using Address = unsigned long long;
/// A context, module, function, stream, event or graph.
using Handle = void *;

/// The results that lowtune tells apart. The driver returns others too.
enum class Result : int { // NOLINT(performance-enum-size): the size is the driver's.
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  StubLibrary = 34,
  NoDevice = 100,
  InvalidImage = 200,
  InvalidContext = 201,
  NoBinaryForGpu = 209,
  InvalidPtx = 218,
  UnsupportedPtxVersion = 222,
  NotFound = 500,
  IllegalAddress = 700,
  OutOfResources = 701,
  LaunchTimeout = 702,
  Assert = 710,
  HardwareStackError = 714,
  IllegalInstruction = 715,
  MisalignedAddress = 716,
  InvalidAddressSpace = 717,
  InvalidPc = 718,
  LaunchFailed = 719,
  TensorMemoryLeak = 721,
};

/// With the call that destroys it.
using OwnedHandle = std::unique_ptr<void, Result (*)(Handle)>;

inline constexpr int deviceL2Bytes = 38;
inline constexpr int deviceMajor = 75;
inline constexpr int deviceMinor = 76;
inline constexpr int functionMaxDynamicSharedBytes = 8;

/// CUDA_KERNEL_NODE_PARAMS_v2.
struct KernelNode {
  Handle function = nullptr;
  unsigned grid[3] = {}, block[3] = {}, sharedBytes = 0;
  void **parameters = nullptr, **extra = nullptr;
  Handle kernel = nullptr, context = nullptr;
};

using HostFunction = void (*)(void *data);

// X(member, symbol, parameters). Each symbol is spelled with its version: the bare cuMemAlloc is
// exported too, and takes 32-bit sizes. Every driver from CUDA 12.0 on has all of these.
#define LOWTUNE_CUDA_CALLS(X)                                                                      \
  X(init, cuInit, unsigned)                                                                        \
  X(driverGetVersion, cuDriverGetVersion, int *)                                                   \
  X(getErrorName, cuGetErrorName, Result, const char **)                                           \
  X(deviceGetCount, cuDeviceGetCount, int *)                                                       \
  X(deviceGet, cuDeviceGet, int *, int)                                                            \
  X(deviceGetName, cuDeviceGetName, char *, int, int)                                              \
  X(deviceGetPciBusId, cuDeviceGetPCIBusId, char *, int, int)                                      \
  X(deviceGetAttribute, cuDeviceGetAttribute, int *, int, int)                                     \
  X(primaryCtxRetain, cuDevicePrimaryCtxRetain, Handle *, int)                                     \
  X(primaryCtxRelease, cuDevicePrimaryCtxRelease_v2, int)                                          \
  X(ctxSetCurrent, cuCtxSetCurrent, Handle)                                                        \
  X(streamSynchronize, cuStreamSynchronize, Handle)                                                \
  X(moduleLoadData, cuModuleLoadData, Handle *, const void *)                                      \
  X(moduleUnload, cuModuleUnload, Handle)                                                          \
  X(moduleGetFunction, cuModuleGetFunction, Handle *, Handle, const char *)                        \
  X(funcSetAttribute, cuFuncSetAttribute, Handle, int, int)                                        \
  X(launchKernel, cuLaunchKernel, Handle, unsigned, unsigned, unsigned, unsigned, unsigned,        \
    unsigned, unsigned, Handle, void **, void **)                                                  \
  X(launchHostFunc, cuLaunchHostFunc, Handle, HostFunction, void *)                                \
  X(graphCreate, cuGraphCreate, Handle *, unsigned)                                                \
  X(graphDestroy, cuGraphDestroy, Handle)                                                          \
  X(graphAddKernelNode, cuGraphAddKernelNode_v2, Handle *, Handle, const Handle *, std::size_t,    \
    const KernelNode *)                                                                            \
  X(graphInstantiate, cuGraphInstantiateWithFlags, Handle *, Handle, unsigned long long)           \
  X(graphExecDestroy, cuGraphExecDestroy, Handle)                                                  \
  X(graphLaunch, cuGraphLaunch, Handle, Handle)                                                    \
  X(memAlloc, cuMemAlloc_v2, Address *, std::size_t)                                               \
  X(memFree, cuMemFree_v2, Address)                                                                \
  X(memcpyHtoD, cuMemcpyHtoD_v2, Address, const void *, std::size_t)                               \
  X(memcpyDtoH, cuMemcpyDtoH_v2, void *, Address, std::size_t)                                     \
  X(memcpyDtoD, cuMemcpyDtoD_v2, Address, Address, std::size_t)                                    \
  X(memsetD16, cuMemsetD16_v2, Address, unsigned short, std::size_t)                               \
  X(eventCreate, cuEventCreate, Handle *, unsigned)                                                \
  X(eventDestroy, cuEventDestroy_v2, Handle)                                                       \
  X(eventRecord, cuEventRecord, Handle, Handle)                                                    \
  X(eventElapsedTime, cuEventElapsedTime, float *, Handle, Handle)

/// All work goes to the default stream, the null handle, so that it runs in the order of the calls.
struct Driver {
#define LOWTUNE_MEMBER(member, symbol, ...) Result (*member)(__VA_ARGS__) = nullptr;
  LOWTUNE_CUDA_CALLS(LOWTUNE_MEMBER)
#undef LOWTUNE_MEMBER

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
