// The part of the CUDA driver API that lowtune and its libraries call. It is declared here and
// loaded at run time, so that building needs no toolkit. A test holds it against NVIDIA's header.
#pragma once

#include "runtime/TensorMap.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef unsigned long long CudaAddress;
/// A context, module, function, stream, event or graph.
typedef void *CudaHandle;
typedef void (*CudaHostFunction)(void *data);

/// The results that lowtune tells apart. The driver returns others too, up to the last of these.
typedef enum {
  CudaSuccess = 0,
  CudaInvalidValue = 1,
  CudaOutOfMemory = 2,
  CudaNotInitialized = 3,
  CudaStubLibrary = 34,
  CudaNoDevice = 100,
  CudaInvalidImage = 200,
  CudaInvalidContext = 201,
  CudaNoBinaryForGpu = 209,
  CudaInvalidPtx = 218,
  CudaUnsupportedPtxVersion = 222,
  CudaNotFound = 500,
  CudaIllegalAddress = 700,
  CudaOutOfResources = 701,
  CudaLaunchTimeout = 702,
  CudaAssert = 710,
  CudaHardwareStackError = 714,
  CudaIllegalInstruction = 715,
  CudaMisalignedAddress = 716,
  CudaInvalidAddressSpace = 717,
  CudaInvalidPc = 718,
  CudaLaunchFailed = 719,
  CudaTensorMemoryLeak = 721,
  CudaUnknownError = 999,
} CudaResult;

/// Attributes and flags.
enum {
  CudaDeviceL2Bytes = 38,
  CudaDeviceMajor = 75,
  CudaDeviceMinor = 76,
  CudaFunctionMaxDynamicSharedBytes = 8,
  CudaPointerDeviceOrdinal = 9,
  CudaStreamNonBlocking = 1,
  CudaEventDisableTiming = 2,
  CudaEventRecordExternal = 1,
  CudaEventWaitExternal = 1,
  CudaCaptureModeRelaxed = 2,
  /// The default streams are the handles up to this: null, the legacy one, and the thread's own.
  CudaLastDefaultStream = 2,
};

/// CUDA_KERNEL_NODE_PARAMS_v2.
typedef struct {
  CudaHandle function;
  unsigned grid[3], block[3], sharedBytes;
  void **parameters, **extra;
  CudaHandle kernel, context;
} CudaKernelNode;

// X(member, symbol, parameters). Each symbol is spelled with its version: the bare cuMemAlloc is
// exported too, and takes 32-bit sizes. Every driver from CUDA 12.0 on has all of these.
#define LOWTUNE_CUDA_CALLS(X) LOWTUNE_CUDA_CURRENT_CALLS(X) LOWTUNE_CUDA_OLDER_CALLS(X)

#define LOWTUNE_CUDA_CURRENT_CALLS(X)                                                              \
  X(init, cuInit, unsigned)                                                                        \
  X(driverGetVersion, cuDriverGetVersion, int *)                                                   \
  X(getErrorName, cuGetErrorName, CudaResult, const char **)                                       \
  X(deviceGetCount, cuDeviceGetCount, int *)                                                       \
  X(deviceGet, cuDeviceGet, int *, int)                                                            \
  X(deviceGetName, cuDeviceGetName, char *, int, int)                                              \
  X(deviceGetPciBusId, cuDeviceGetPCIBusId, char *, int, int)                                      \
  X(deviceGetAttribute, cuDeviceGetAttribute, int *, int, int)                                     \
  X(primaryCtxRetain, cuDevicePrimaryCtxRetain, CudaHandle *, int)                                 \
  X(primaryCtxRelease, cuDevicePrimaryCtxRelease_v2, int)                                          \
  X(ctxGetCurrent, cuCtxGetCurrent, CudaHandle *)                                                  \
  X(ctxSetCurrent, cuCtxSetCurrent, CudaHandle)                                                    \
  X(ctxPushCurrent, cuCtxPushCurrent_v2, CudaHandle)                                               \
  X(ctxPopCurrent, cuCtxPopCurrent_v2, CudaHandle *)                                               \
  X(ctxGetDevice, cuCtxGetDevice, int *)                                                           \
  X(ctxGetId, cuCtxGetId, CudaHandle, unsigned long long *)                                        \
  X(pointerGetAttribute, cuPointerGetAttribute, void *, int, CudaAddress)                          \
  X(threadExchangeStreamCaptureMode, cuThreadExchangeStreamCaptureMode, int *)                     \
  X(streamCreate, cuStreamCreate, CudaHandle *, unsigned)                                          \
  X(streamDestroy, cuStreamDestroy_v2, CudaHandle)                                                 \
  X(streamGetCtx, cuStreamGetCtx, CudaHandle, CudaHandle *)                                        \
  X(streamSynchronize, cuStreamSynchronize, CudaHandle)                                            \
  X(streamWaitEvent, cuStreamWaitEvent, CudaHandle, CudaHandle, unsigned)                          \
  X(moduleLoadData, cuModuleLoadData, CudaHandle *, const void *)                                  \
  X(moduleUnload, cuModuleUnload, CudaHandle)                                                      \
  X(moduleGetFunction, cuModuleGetFunction, CudaHandle *, CudaHandle, const char *)                \
  X(funcSetAttribute, cuFuncSetAttribute, CudaHandle, int, int)                                    \
  X(launchKernel, cuLaunchKernel, CudaHandle, unsigned, unsigned, unsigned, unsigned, unsigned,    \
    unsigned, unsigned, CudaHandle, void **, void **)                                              \
  X(tensorMapEncodeTiled, cuTensorMapEncodeTiled, CudaTensorMap *, int, uint32_t, void *,          \
    const uint64_t *, const uint64_t *, const uint32_t *, const uint32_t *, int, int, int, int)    \
  X(launchHostFunc, cuLaunchHostFunc, CudaHandle, CudaHostFunction, void *)                        \
  X(graphCreate, cuGraphCreate, CudaHandle *, unsigned)                                            \
  X(graphDestroy, cuGraphDestroy, CudaHandle)                                                      \
  X(graphAddKernelNode, cuGraphAddKernelNode_v2, CudaHandle *, CudaHandle, const CudaHandle *,     \
    size_t, const CudaKernelNode *)                                                                \
  X(graphInstantiate, cuGraphInstantiateWithFlags, CudaHandle *, CudaHandle, unsigned long long)   \
  X(graphExecKernelNodeSetParams, cuGraphExecKernelNodeSetParams_v2, CudaHandle, CudaHandle,       \
    const CudaKernelNode *)                                                                        \
  X(graphExecDestroy, cuGraphExecDestroy, CudaHandle)                                              \
  X(graphLaunch, cuGraphLaunch, CudaHandle, CudaHandle)                                            \
  X(memAlloc, cuMemAlloc_v2, CudaAddress *, size_t)                                                \
  X(memFree, cuMemFree_v2, CudaAddress)                                                            \
  X(memcpyHtoD, cuMemcpyHtoD_v2, CudaAddress, const void *, size_t)                                \
  X(memcpyHtoDAsync, cuMemcpyHtoDAsync_v2, CudaAddress, const void *, size_t, CudaHandle)          \
  X(memcpyDtoH, cuMemcpyDtoH_v2, void *, CudaAddress, size_t)                                      \
  X(memcpyDtoHAsync, cuMemcpyDtoHAsync_v2, void *, CudaAddress, size_t, CudaHandle)                \
  X(memcpyDtoD, cuMemcpyDtoD_v2, CudaAddress, CudaAddress, size_t)                                 \
  X(memcpyDtoDAsync, cuMemcpyDtoDAsync_v2, CudaAddress, CudaAddress, size_t, CudaHandle)           \
  X(memsetD16, cuMemsetD16_v2, CudaAddress, unsigned short, size_t)                                \
  X(memsetD8Async, cuMemsetD8Async, CudaAddress, unsigned char, size_t, CudaHandle)                \
  X(memsetD16Async, cuMemsetD16Async, CudaAddress, unsigned short, size_t, CudaHandle)             \
  X(memsetD32Async, cuMemsetD32Async, CudaAddress, unsigned, size_t, CudaHandle)                   \
  X(eventCreate, cuEventCreate, CudaHandle *, unsigned)                                            \
  X(eventDestroy, cuEventDestroy_v2, CudaHandle)                                                   \
  X(eventRecord, cuEventRecord, CudaHandle, CudaHandle)                                            \
  X(eventRecordWithFlags, cuEventRecordWithFlags, CudaHandle, CudaHandle, unsigned)                \
  X(eventElapsedTime, cuEventElapsedTime, float *, CudaHandle, CudaHandle)

// CUDA 13's header hides this, and drivers before 12.3 lack its successor.
#define LOWTUNE_CUDA_OLDER_CALLS(X)                                                                \
  X(streamGetCaptureInfo, cuStreamGetCaptureInfo_v2, CudaHandle, int *, uint64_t *, CudaHandle *,  \
    const CudaHandle **, size_t *)

// NOLINTBEGIN(bugprone-macro-parentheses): these declare.
#define LOWTUNE_FUNCTION(member, symbol, ...) CudaResult (*member)(__VA_ARGS__);
#define LOWTUNE_TEXT(member, symbol, ...) const char *member;
// NOLINTEND(bugprone-macro-parentheses)
typedef struct {
  LOWTUNE_CUDA_CALLS(LOWTUNE_FUNCTION)
} CudaDriver;
typedef struct {
  LOWTUNE_CUDA_CALLS(LOWTUNE_TEXT)
} CudaSymbols;
#undef LOWTUNE_FUNCTION
#undef LOWTUNE_TEXT

/// For messages: `lowtuneCudaSymbols.memAlloc` is "cuMemAlloc_v2".
extern const CudaSymbols lowtuneCudaSymbols;

/// Finds the functions in a library that dlopen gave. Returns a symbol that it lacks, or NULL.
const char *lowtuneBindDriver(CudaDriver *driver, void *library);

/// "CUDA_ERROR_ILLEGAL_ADDRESS".
const char *lowtuneResultName(const CudaDriver *driver, CudaResult result);

/// Whether the result says that code is for another architecture, or newer than the driver.
bool lowtuneIsUnfit(CudaResult result);

#ifdef __cplusplus
}
#endif
