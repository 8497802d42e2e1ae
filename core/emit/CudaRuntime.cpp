#include "core/emit/CRuntime.h"

namespace lowtune {

const std::string_view cudaDriverRuntime = R"c(
typedef unsigned long long Address;

/* CUDA_KERNEL_NODE_PARAMS_v2. */
typedef struct {
  void *function;
  unsigned grid[3], block[3], sharedBytes;
  void **parameters, **extra, *kernel, *context;
} KernelNode;

/* Every driver from CUDA 12.0 on has these. */
#define CUDA_CALLS(X) \
  X(cuInit, unsigned) \
  X(cuGetErrorName, int, const char **) \
  X(cuDeviceGet, int *, int) \
  X(cuDevicePrimaryCtxRetain, void **, int) \
  X(cuCtxGetCurrent, void **) \
  X(cuCtxGetId, void *, unsigned long long *) \
  X(cuCtxPushCurrent_v2, void *) \
  X(cuCtxPopCurrent_v2, void **) \
  X(cuPointerGetAttribute, void *, int, Address) \
  X(cuThreadExchangeStreamCaptureMode, int *) \
  X(cuStreamCreate, void **, unsigned) \
  X(cuStreamGetCtx, void *, void **) \
  X(cuStreamGetCaptureInfo_v2, void *, int *, uint64_t *, void **, void ***, size_t *) \
  X(cuStreamSynchronize, void *) \
  X(cuStreamWaitEvent, void *, void *, unsigned) \
  X(cuEventCreate, void **, unsigned) \
  X(cuEventRecordWithFlags, void *, void *, unsigned) \
  X(cuModuleLoadData, void **, const void *) \
  X(cuModuleGetFunction, void **, void *, const char *) \
  X(cuFuncSetAttribute, void *, int, int) \
  X(cuLaunchKernel, void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    void *, void **, void **) \
  X(cuGraphCreate, void **, unsigned) \
  X(cuGraphDestroy, void *) \
  X(cuGraphAddKernelNode_v2, void **, void *, void *const *, size_t, const KernelNode *) \
  X(cuGraphInstantiateWithFlags, void **, void *, unsigned long long) \
  X(cuGraphExecKernelNodeSetParams_v2, void *, void *, const KernelNode *) \
  X(cuGraphLaunch, void *, void *) \
  X(cuMemAlloc_v2, Address *, size_t) \
  X(cuMemcpyHtoD_v2, Address, const void *, size_t) \
  X(cuMemcpyHtoDAsync_v2, Address, const void *, size_t, void *) \
  X(cuMemcpyDtoH_v2, void *, Address, size_t) \
  X(cuMemcpyDtoHAsync_v2, void *, Address, size_t, void *) \
  X(cuMemsetD8Async, Address, unsigned char, size_t, void *) \
  X(cuMemsetD16Async, Address, unsigned short, size_t, void *) \
  X(cuMemsetD32Async, Address, unsigned, size_t, void *)
#define DECLARE(name, ...) static int (*name)(__VA_ARGS__);
CUDA_CALLS(DECLARE)

#define CUDA(call, ...) TRY(checkCuda(call(__VA_ARGS__), #call))

/* The code is for another architecture, or newer than the driver. */
static int isUnfit(int result) { return result == 200 || result == 209 || result == 222; }

static int checkCuda(int result, const char *call) {
  const char *name = NULL, *remedy = "";
  if (result == 0)
    return 0;
  cuGetErrorName(result, &name);
  if (result == 34 || result == 100)
    remedy = "; this library needs an NVIDIA GPU";
  if (isUnfit(result) || result == 218)
    remedy = "; this library was built for " TARGET ", and needs such a GPU or a later one, and a driver that knows it";
  return fail("%s failed with %s (%d)%s", call, name ? name : "CUDA error", result, remedy);
}

/* From here on, `lock` is held. */
static int openDriver(void) {
  static int isOpen;
  if (isOpen)
    return 0;
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (!driver)
    return fail("this library needs an NVIDIA GPU and its driver (%s)", dlerror());
#define BIND(name, ...) \
  if (!(name = (int (*)(__VA_ARGS__))dlsym(driver, #name))) \
    return fail("the NVIDIA driver lacks %s; update it", #name);
  CUDA_CALLS(BIND)
  CUDA(cuInit, 0);
  isOpen = 1;
  return 0;
}

/* Each is retained once, and for good. */
static int findPrimaryContext(void **context, int ordinal) {
  enum { mostGpus = 256 };
  static void *primaries[mostGpus];
  int gpu;
  if (ordinal < 0 || ordinal >= mostGpus)
    return fail("cannot use GPU %d", ordinal);
  if (!primaries[ordinal]) {
    CUDA(cuDeviceGet, &gpu, ordinal);
    CUDA(cuDevicePrimaryCtxRetain, context, gpu);
    primaries[ordinal] = *context;
  }
  *context = primaries[ordinal];
  return 0;
}

/* The default streams, 0 to 2, are those of the thread's context. A thread that has made no call to
 * CUDA yet has none, and gets that of the GPU that holds `data`. */
static int findContextOfStream(void **context, void *stream, const void *data) {
  enum { deviceOrdinal = 9 };
  int ordinal = 0;
  if ((uintptr_t)stream > 2)
    return checkCuda(cuStreamGetCtx(stream, context), "cuStreamGetCtx");
  CUDA(cuCtxGetCurrent, context);
  if (*context)
    return 0;
  if (data && cuPointerGetAttribute(&ordinal, deviceOrdinal, (Address)data) != 0)
    ordinal = 0;
  return findPrimaryContext(context, ordinal);
}
)c";

const std::string_view cudaLaunchRuntime = R"c(
/* All that the library keeps in one context. Its callers take turns. */
typedef struct Instance {
  struct Instance *next;
  unsigned long long contextId; /* A handle may come back after its context is destroyed. */
  pthread_mutex_t turn;

  int isSetUp;
  void *setUpStream, *modules[moduleCount + 1], *kernels[kernelCount + 1];
  Address arena;

  /* Events at the end of the last call, and of the last one that was captured. */
  void *done, *captured;
  int wasCaptured;
  uint64_t captureId;

  void *graph, *executable, *nodes[nodeCount + 1];
  int holdsExternal; /* Whether the executable graph has these addresses. */
  Address external[externalCount + 1];
} Instance;

/* `lock` is held. */
static int findInstance(Instance **instance, void *context) {
  static Instance *instances;
  unsigned long long id;
  CUDA(cuCtxGetId, context, &id);
  for (*instance = instances; *instance; *instance = (*instance)->next)
    if ((*instance)->contextId == id)
      return 0;
  TRY(allocate((void **)instance, sizeof(Instance)));
  memset(*instance, 0, sizeof(Instance));
  (*instance)->next = instances;
  (*instance)->contextId = id;
  pthread_mutex_init(&(*instance)->turn, NULL);
  instances = *instance;
  return 0;
}

/* The next three do nothing twice, so that a call after a failed one can finish the set-up. */
static int create(void **handle, int (*call)(void **, unsigned), unsigned flags, const char *name) {
  void *created;
  if (*handle)
    return 0;
  TRY(checkCuda(call(&created, flags), name));
  *handle = created;
  return 0;
}

/* Either image may be null. */
static int loadModule(void **module, const void *cubin, const char *ptx) {
  void *loaded;
  if (*module)
    return 0;
  int result = cuModuleLoadData(&loaded, cubin ? cubin : ptx);
  if (cubin && ptx && isUnfit(result))
    result = cuModuleLoadData(&loaded, ptx);
  TRY(checkCuda(result, "cuModuleLoadData"));
  *module = loaded;
  return 0;
}

static int allocateArena(Address *arena, size_t bytes) {
  Address allocated;
  if (*arena)
    return 0;
  CUDA(cuMemAlloc_v2, &allocated, bytes ? bytes : 1);
  *arena = allocated;
  return 0;
}

static int findKernel(void **function, void *module, const char *name, int sharedBytes) {
  enum { maxDynamicSharedBytes = 8 };
  CUDA(cuModuleGetFunction, function, module, name);
  if (sharedBytes > 0)
    CUDA(cuFuncSetAttribute, *function, maxDynamicSharedBytes, sharedBytes);
  return 0;
}

/* One pass over the steps of the plan. */
typedef struct {
  Instance *instance;
  void *stream;
  enum { launchKernels, addNodes, updateNodes } action;
  int position;
} Walk;

static int loadPlan(Walk *walk);
static int walkSteps(Walk *walk, const Address *external);

/* It has a stream of its own, since the caller's may be capturing. */
static int setUp(Instance *instance) {
  enum { nonBlocking = 1, disableTiming = 2 };
  if (instance->isSetUp)
    return 0;
  TRY(create(&instance->setUpStream, cuStreamCreate, nonBlocking, "cuStreamCreate"));
  TRY(create(&instance->done, cuEventCreate, disableTiming, "cuEventCreate"));
  TRY(create(&instance->captured, cuEventCreate, disableTiming, "cuEventCreate"));
  TRY(loadPlan(&(Walk){instance, instance->setUpStream, launchKernels}));
  /* So that a graph never has a node that waits for an event that was never recorded. */
  CUDA(cuEventRecordWithFlags, instance->done, instance->setUpStream, 0);
  CUDA(cuStreamSynchronize, instance->setUpStream);
  instance->isSetUp = 1;
  return 0;
}

static int launch(Walk *walk, int kernel, const int64_t *shape, int sharedBytes, int usesExternal,
                  int count, Address *values) {
  Instance *const instance = walk->instance;
  void *parameters[count + 1];
  for (int i = 0; i < count; ++i)
    parameters[i] = &values[i];
  if (walk->action == launchKernels) {
    CUDA(cuLaunchKernel, instance->kernels[kernel], shape[0], shape[1], shape[2], shape[3], shape[4],
         shape[5], sharedBytes, walk->stream, parameters, NULL);
    return 0;
  }
  const KernelNode node = {instance->kernels[kernel], {shape[0], shape[1], shape[2]},
                           {shape[3], shape[4], shape[5]}, sharedBytes, parameters};
  const int isFirst = walk->position == 0;
  void **const handle = &instance->nodes[walk->position++];
  if (walk->action == addNodes)
    CUDA(cuGraphAddKernelNode_v2, handle, instance->graph, isFirst ? NULL : handle - 1, !isFirst, &node);
  else if (usesExternal)
    CUDA(cuGraphExecKernelNodeSetParams_v2, instance->executable, *handle, &node);
  return 0;
}

/* Node by node: a capture of our own would break if another thread synchronised meanwhile. */
static int buildGraph(Instance *instance, const Address *external) {
  void *executable;
  CUDA(cuGraphCreate, &instance->graph, 0);
  if (walkSteps(&(Walk){instance, NULL, addNodes}, external) ||
      checkCuda(cuGraphInstantiateWithFlags(&executable, instance->graph, 0), "cuGraphInstantiate")) {
    cuGraphDestroy(instance->graph);
    return 1;
  }
  instance->executable = executable;
  return 0;
}

/* An update leaves alone the launches that are already queued. */
static int launchGraph(Instance *instance, const Address *external, void *stream) {
  const size_t bytes = externalCount * sizeof *external;
  if (!instance->holdsExternal || memcmp(instance->external, external, bytes)) {
    instance->holdsExternal = 0;
    TRY(instance->executable ? walkSteps(&(Walk){instance, NULL, updateNodes}, external)
                             : buildGraph(instance, external));
    memcpy(instance->external, external, bytes);
    instance->holdsExternal = 1;
  }
  CUDA(cuGraphLaunch, instance->executable, stream);
  return 0;
}
)c";

const std::string_view cudaCallRuntime = R"c(
typedef struct {
  Instance *instance;
  void *const *external;
  void *stream;
  int isCaptured;
} Call;

static int runFromHost(const Call *call);
static int runOnDevice(const Call *call);

static int runSteps(const Call *call, const Address *external) {
  if (nodeCount > 0 && !call->isCaptured)
    return launchGraph(call->instance, external, call->stream);
  return walkSteps(&(Walk){call->instance, call->stream, launchKernels}, external);
}

/* A fill holds the value itself. A captured copy would read the caller's stack at every replay. */
static int setScalar(Address to, const void *value, size_t bytes, void *stream) {
  uint32_t words[2] = {0, 0};
  memcpy(words, value, bytes);
  if (bytes == 1)
    CUDA(cuMemsetD8Async, to, words[0], 1, stream);
  if (bytes == 2)
    CUDA(cuMemsetD16Async, to, words[0], 1, stream);
  for (size_t i = 0; i < bytes / 4; ++i)
    CUDA(cuMemsetD32Async, to + 4 * i, words[i], 1, stream);
  return 0;
}

static void scatter(char *to, const char *from, size_t elementBytes, int rank, const int64_t *sizes,
                    const int64_t *strides) {
  if (rank == 0 || (rank == 1 && strides[0] == 1)) {
    memcpy(to, from, elementBytes * (rank ? sizes[0] : 1));
    return;
  }
  for (int64_t i = 0; i < sizes[0]; ++i) {
    const size_t at = i * strides[0] * elementBytes;
    scatter(to + at, from + at, elementBytes, rank - 1, sizes + 1, strides + 1);
  }
}

/* The gaps of a strided argument may belong to another argument, so they must stay as they are. */
static int downloadStrided(char *to, Address from, size_t bytes, size_t elementBytes, int rank,
                           const int64_t *sizes, const int64_t *strides) {
  static void *staging;
  static size_t stagingBytes;
  if (stagingBytes < bytes) {
    void *larger;
    TRY(allocate(&larger, bytes));
    free(staging);
    staging = larger;
    stagingBytes = bytes;
  }
  CUDA(cuMemcpyDtoH_v2, staging, from, bytes);
  scatter(to, staging, elementBytes, rank, sizes, strides);
  return 0;
}

/* All calls share the arena, so each waits on the GPU for the one before, whatever its stream. In a
 * capture the wait and the record become nodes, which put each replay in that same order. Those do
 * not order two branches of one graph; the second event does. */
static int enqueue(int (*work)(const Call *), Call *call) {
  enum { external = 1 };
  Instance *const instance = call->instance;
  void *const stream = call->stream;
  uint64_t captureId = 0;
  CUDA(cuStreamGetCaptureInfo_v2, stream, &call->isCaptured, &captureId, NULL, NULL, NULL);
  if (call->isCaptured && readsBack)
    return fail("cannot be captured in a CUDA graph, because it reads the bound or condition of a "
                "loop back from the GPU; call it outside the capture");
  TRY(setUp(instance));
  const unsigned flags = call->isCaptured ? external : 0;
  if (call->isCaptured && instance->wasCaptured && instance->captureId == captureId)
    CUDA(cuStreamWaitEvent, stream, instance->captured, 0);
  CUDA(cuStreamWaitEvent, stream, instance->done, flags);
  const int failed = work(call), recorded = cuEventRecordWithFlags(instance->done, stream, flags);
  TRY(failed || checkCuda(recorded, "cuEventRecord"));
  if (call->isCaptured) {
    CUDA(cuEventRecordWithFlags, instance->captured, stream, 0);
    instance->wasCaptured = 1;
    instance->captureId = captureId;
  }
  return 0;
}

/* While any thread captures, only a relaxed one may allocate or synchronise. The caller gets its own
 * mode and context back. */
static int runInContext(void *context, int (*work)(const Call *), Call *call) {
  enum { relaxed = 2 };
  int mode = relaxed;
  void *popped;
  CUDA(cuCtxPushCurrent_v2, context);
  int failed = checkCuda(cuThreadExchangeStreamCaptureMode(&mode), "cuThreadExchangeStreamCaptureMode");
  if (!failed) {
    pthread_mutex_lock(&call->instance->turn);
    failed = enqueue(work, call);
    pthread_mutex_unlock(&call->instance->turn);
    cuThreadExchangeStreamCaptureMode(&mode);
  }
  cuCtxPopCurrent_v2(&popped);
  return failed;
}

static int run(void *const *external) {
  Call call = {NULL, external};
  void *context;
  pthread_mutex_lock(&lock);
  const int failed = openDriver() || findPrimaryContext(&context, 0) || findInstance(&call.instance, context);
  pthread_mutex_unlock(&lock);
  return failed || runInContext(context, runFromHost, &call);
}

static int runInStream(void *const *external, void *stream) {
  Call call = {NULL, external, stream};
  void *context;
  pthread_mutex_lock(&lock);
  const int failed = openDriver() ||
                     findContextOfStream(&context, stream, firstOnDevice < 0 ? NULL : external[firstOnDevice]) ||
                     findInstance(&call.instance, context);
  pthread_mutex_unlock(&lock);
  return failed || runInContext(context, runOnDevice, &call);
}
)c";

} // namespace lowtune
