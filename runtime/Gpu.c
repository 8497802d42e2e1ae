#include "runtime/Gpu.h"

#include "runtime/Status.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int noteResult(LowtuneGpu *gpu, LowtuneGpuStage stage, const LowtuneGpuKernel *kernel,
                      const char *call, CudaResult result) {
  if (result != CudaSuccess)
    gpu->failure =
        (LowtuneGpuFailure){.result = result, .call = call, .stage = stage, .kernel = kernel};
  return result != CudaSuccess;
}

/// Calls a member of the driver, and gives a status.
#define CALL_DRIVER(gpu, stage, kernel, member, ...)                                               \
  noteResult(gpu, stage, kernel, lowtuneCudaSymbols.member, (gpu)->driver->member(__VA_ARGS__))

LowtuneGpu *lowtuneCreateGpu(const CudaDriver *driver, const LowtuneGpuCode *code) {
  const size_t handles = (size_t)code->moduleCount + code->kernelCount + code->graphNodes;
  LowtuneGpu *const gpu = calloc(1, sizeof *gpu + handles * sizeof(CudaHandle) +
                                        code->plan.externalCount * sizeof(uint64_t));
  if (!gpu)
    return NULL;
  gpu->driver = driver;
  gpu->code = code;
  gpu->modules = (CudaHandle *)(gpu + 1);
  gpu->functions = gpu->modules + code->moduleCount;
  gpu->nodes = gpu->functions + code->kernelCount;
  gpu->graphExternals = (uint64_t *)(gpu->nodes + code->graphNodes);
  return gpu;
}

void lowtuneDestroyGpu(LowtuneGpu *gpu) {
  if (gpu->executable) {
    gpu->driver->graphExecDestroy(gpu->executable);
    gpu->driver->graphDestroy(gpu->graph);
  }
  for (int i = 0; i < gpu->code->moduleCount; ++i)
    if (gpu->modules[i])
      gpu->driver->moduleUnload(gpu->modules[i]);
  free(gpu);
}

static int loadModule(LowtuneGpu *gpu, const LowtuneGpuModule *images, CudaHandle *module) {
  CudaHandle loaded;
  CudaResult result =
      gpu->driver->moduleLoadData(&loaded, images->cubin ? images->cubin : images->ptx);
  if (images->cubin && images->ptx && lowtuneIsUnfit(result)) {
    const CudaResult refusal = result;
    result = gpu->driver->moduleLoadData(&loaded, images->ptx);
    if (result == CudaSuccess)
      gpu->cubinRefusal = refusal;
  }
  LOWTUNE_TRY(
      noteResult(gpu, LowtuneLoadingModule, NULL, lowtuneCudaSymbols.moduleLoadData, result));
  *module = loaded;
  return 0;
}

static bool fitsAnInt(int64_t size) { return size >= 0 && size <= INT_MAX; }

/// The driver takes 32-bit sizes, and would accept what is left of a larger one.
static bool fitsTheDriver(const LowtuneGpuKernel *kernel) {
  for (int d = 0; d < 3; ++d)
    if (!fitsAnInt(kernel->grid[d]) || !fitsAnInt(kernel->block[d]))
      return false;
  return fitsAnInt(kernel->dynamicSharedBytes);
}

static int findKernel(LowtuneGpu *gpu, const LowtuneGpuKernel *kernel, CudaHandle *function) {
  LOWTUNE_TRY(CALL_DRIVER(gpu, LowtuneFindingKernel, kernel, moduleGetFunction, function,
                          gpu->modules[kernel->module], kernel->name));
  if (!fitsTheDriver(kernel))
    return noteResult(gpu, LowtuneLaunchingKernel, kernel, lowtuneCudaSymbols.launchKernel,
                      CudaInvalidValue);
  // Static and dynamic memory count together against the default, so opt in for any amount.
  if (kernel->dynamicSharedBytes == 0)
    return 0;
  return CALL_DRIVER(gpu, LowtuneLaunchingKernel, kernel, funcSetAttribute, *function,
                     CudaFunctionMaxDynamicSharedBytes, kernel->dynamicSharedBytes);
}

int lowtuneLoadKernels(LowtuneGpu *gpu) {
  const LowtuneGpuCode *const code = gpu->code;
  for (int i = 0; i < code->moduleCount; ++i)
    if (!gpu->modules[i])
      LOWTUNE_TRY(loadModule(gpu, &code->modules[i], &gpu->modules[i]));
  for (int i = 0; i < code->kernelCount; ++i)
    LOWTUNE_TRY(findKernel(gpu, &code->kernels[i], &gpu->functions[i]));
  return 0;
}

typedef enum { QueueKernels, AddNodes, UpdateNodes } GpuAction;

typedef struct {
  LowtuneExecutor base;
  LowtuneGpu *gpu;
  CudaHandle stream;
  GpuAction action;
  size_t launches; ///< So far, which is also the index of the next node.
} GpuExecutor;

static bool takesExternal(const LowtunePlan *plan, const LowtuneLaunch *launch) {
  for (int i = 0; i < launch->bufferCount; ++i) {
    const int64_t slot = plan->operands[launch->firstOperand + i].slot;
    if (slot != LowtuneNoSlot && slot < plan->externalCount)
      return true;
  }
  return false;
}

static int submitNode(GpuExecutor *executor, const LowtuneLaunch *launch,
                      const CudaKernelNode *node) {
  LowtuneGpu *const gpu = executor->gpu;
  const LowtuneGpuKernel *const kernel = &gpu->code->kernels[launch->kernel];
  const size_t index = executor->launches++;
  switch (executor->action) {
  case QueueKernels:
    return CALL_DRIVER(gpu, LowtuneLaunchingKernel, kernel, launchKernel, node->function,
                       node->grid[0], node->grid[1], node->grid[2], node->block[0], node->block[1],
                       node->block[2], node->sharedBytes, executor->stream, node->parameters, NULL);
  case AddNodes: // Each depends on the one before.
    return CALL_DRIVER(gpu, LowtuneLaunchingKernel, kernel, graphAddKernelNode, &gpu->nodes[index],
                       gpu->graph, index > 0 ? &gpu->nodes[index - 1] : NULL, index > 0, node);
  case UpdateNodes:
    if (takesExternal(&gpu->code->plan, launch))
      return CALL_DRIVER(gpu, LowtuneLaunchingKernel, kernel, graphExecKernelNodeSetParams,
                         gpu->executable, gpu->nodes[index], node);
  }
  return 0;
}

static int encodeTensorMap(LowtuneGpu *gpu, const LowtuneGpuKernel *kernel,
                           const LowtuneTensorMap *map, const uint64_t *buffers,
                           CudaTensorMap *encoded) {
  static const uint32_t everyElement[LowtuneMaxTensorRank] = {1, 1, 1, 1, 1};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver takes this device address as a pointer.
  void *const start = (void *)(buffers[map->buffer] + map->offset);
  return CALL_DRIVER(gpu, LowtuneLaunchingKernel, kernel, tensorMapEncodeTiled, encoded, map->type,
                     map->rank, start, map->sizes, map->strides + 1, map->box, everyElement,
                     CudaTensorNotInterleaved, map->swizzle, CudaTensorPromotes256Bytes,
                     CudaTensorFillsZeros);
}

static int launchOnGpu(LowtuneExecutor *self, const LowtuneStep *step, uint64_t *operands) {
  GpuExecutor *const executor = (GpuExecutor *)self;
  const LowtuneLaunch *const launch = &step->launch;
  const LowtuneGpuKernel *const kernel = &executor->gpu->code->kernels[launch->kernel];
  const int values = launch->bufferCount + launch->counterCount;
  const int count = values + kernel->tensorMapCount;
  void *parameters[count + 1]; // C has no empty arrays.
  CudaTensorMap maps[kernel->tensorMapCount + 1];
  for (int i = 0; i < values; ++i)
    parameters[kernel->tensorMapCount + i] = &operands[i];
  for (int i = 0; i < kernel->tensorMapCount; ++i) {
    LOWTUNE_TRY(encodeTensorMap(executor->gpu, kernel, &kernel->tensorMaps[i], operands, &maps[i]));
    parameters[i] = &maps[i];
  }
  const CudaKernelNode node = {.function = executor->gpu->functions[launch->kernel],
                               .grid = {kernel->grid[0], kernel->grid[1], kernel->grid[2]},
                               .block = {kernel->block[0], kernel->block[1], kernel->block[2]},
                               .sharedBytes = kernel->dynamicSharedBytes,
                               .parameters = count > 0 ? parameters : NULL};
  LOWTUNE_TRY(submitNode(executor, launch, &node));
  if (executor->gpu->observer)
    executor->gpu->observer->launched(executor->gpu->observer, step);
  return 0;
}

static int readFromGpu(LowtuneExecutor *self, uint64_t address, int64_t *value) {
  const GpuExecutor *const executor = (const GpuExecutor *)self;
  LOWTUNE_TRY(CALL_DRIVER(executor->gpu, LowtuneReadingBound, NULL, memcpyDtoHAsync, value, address,
                          sizeof *value, executor->stream));
  return CALL_DRIVER(executor->gpu, LowtuneReadingBound, NULL, streamSynchronize, executor->stream);
}

static int walkOnGpu(LowtuneGpu *gpu, GpuAction action, LowtunePhase phase, uint64_t *frame,
                     CudaHandle stream) {
  GpuExecutor executor = {.base = {.launch = launchOnGpu, .read = readFromGpu},
                          .gpu = gpu,
                          .stream = stream,
                          .action = action};
  const int status = lowtuneWalk(&gpu->code->plan, phase, frame, &executor.base);
  gpu->launches = executor.launches;
  return status;
}

int lowtuneLaunchKernels(LowtuneGpu *gpu, LowtunePhase phase, uint64_t *frame, CudaHandle stream) {
  return walkOnGpu(gpu, QueueKernels, phase, frame, stream);
}

/// Node by node: a capture of our own would break if another thread synchronised meanwhile. The
/// graph is kept beside the executable one, because an update names that graph's nodes.
static int buildGraph(LowtuneGpu *gpu, uint64_t *frame) {
  CudaHandle executable;
  LOWTUNE_TRY(CALL_DRIVER(gpu, LowtuneBuildingGraph, NULL, graphCreate, &gpu->graph, 0));
  if (walkOnGpu(gpu, AddNodes, LowtuneCall, frame, NULL) ||
      noteResult(gpu, LowtuneBuildingGraph, NULL, "cuGraphInstantiate",
                 gpu->driver->graphInstantiate(&executable, gpu->graph, 0))) {
    gpu->driver->graphDestroy(gpu->graph);
    return 1;
  }
  gpu->executable = executable;
  return 0;
}

/// An update leaves alone the launches that are already queued.
static int pointGraphAt(LowtuneGpu *gpu, uint64_t *frame) {
  const size_t bytes = gpu->code->plan.externalCount * sizeof *frame;
  if (gpu->knowsGraphExternals && memcmp(gpu->graphExternals, frame, bytes) == 0)
    return 0;
  gpu->knowsGraphExternals = false; // An update that fails leaves some old and some new.
  LOWTUNE_TRY(gpu->executable ? walkOnGpu(gpu, UpdateNodes, LowtuneCall, frame, NULL)
                              : buildGraph(gpu, frame));
  memcpy(gpu->graphExternals, frame, bytes);
  gpu->knowsGraphExternals = true;
  return 0;
}

int lowtuneLaunchCall(LowtuneGpu *gpu, uint64_t *frame, CudaHandle stream) {
  if (gpu->code->graphNodes == 0)
    return lowtuneLaunchKernels(gpu, LowtuneCall, frame, stream);
  LOWTUNE_TRY(pointGraphAt(gpu, frame));
  gpu->launches = gpu->code->graphNodes;
  return CALL_DRIVER(gpu, LowtuneLaunchingGraph, NULL, graphLaunch, gpu->executable, stream);
}
