// Runs a plan through the CUDA driver, for libraries and for the tuner alike: it loads the code,
// and launches kernels one by one or as a graph. The caller owns the context and the memory.
#pragma once

#include "runtime/Driver.h"
#include "runtime/Plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Either may be null. The driver compiles the PTX where there is no cubin, or it refuses that.
typedef struct {
  const void *cubin;
  const char *ptx;
} LowtuneGpuModule;

typedef struct {
  const char *name;
  int32_t module;
  int64_t grid[3], block[3], dynamicSharedBytes;
  /// Its last parameters. Each launch has them encoded for the buffers that it is given.
  const LowtuneTensorMap *tensorMaps;
  int32_t tensorMapCount;
} LowtuneGpuKernel;

typedef struct {
  LowtunePlan plan;
  const LowtuneGpuModule *modules;
  const LowtuneGpuKernel *kernels;
  int32_t moduleCount, kernelCount;
  /// The launches of a call, if it is to be one launch of a graph; otherwise 0.
  int32_t graphNodes;
} LowtuneGpuCode;

typedef enum {
  LowtuneLoadingModule,
  LowtuneFindingKernel,
  LowtuneLaunchingKernel, ///< Or telling the driver how it will be launched.
  LowtuneReadingBound,
  LowtuneBuildingGraph,
  LowtuneLaunchingGraph,
} LowtuneGpuStage;

typedef struct {
  CudaResult result;
  const char *call; ///< The driver's function.
  LowtuneGpuStage stage;
  const LowtuneGpuKernel *kernel; ///< That was being found or launched.
} LowtuneGpuFailure;

/// Code in one context, which is current in every call below. One thread uses it at a time.
typedef struct {
  LowtuneGpuFailure failure; ///< Why a function last returned something other than 0.
  CudaResult cubinRefusal;   ///< Why PTX was loaded in place of a cubin, if any was.
  size_t launches;           ///< The kernels that the last run queued.
  LowtuneObserver *observer; ///< Null, unless the caller sets it for a profile.

  const CudaDriver *driver;
  const LowtuneGpuCode *code;
  CudaHandle *modules, *functions, *nodes;
  CudaHandle graph, executable;
  bool knowsGraphExternals;
  uint64_t *graphExternals; ///< The addresses that the executable graph holds.
} LowtuneGpu;

/// Calls no function of the driver. Both arguments must outlive it. NULL if memory runs out.
LowtuneGpu *lowtuneCreateGpu(const CudaDriver *driver, const LowtuneGpuCode *code);
void lowtuneDestroyGpu(LowtuneGpu *gpu);

/// Loads the modules and finds the kernels. After a failure it may be called again.
int lowtuneLoadKernels(LowtuneGpu *gpu);

/// Queues the launches one by one. It waits for the stream only to read the bound of a loop.
int lowtuneLaunchKernels(LowtuneGpu *gpu, LowtunePhase phase, uint64_t *frame, CudaHandle stream);

/// Queues a call in the fastest way: as a graph if the code has `graphNodes`. The stream must not
/// be capturing. Between calls, only the addresses of the external buffers may change.
int lowtuneLaunchCall(LowtuneGpu *gpu, uint64_t *frame, CudaHandle stream);

#ifdef __cplusplus
}
#endif
