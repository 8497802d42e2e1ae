#include "runtime/library/GpuLibrary.h"

#include "runtime/library/Contexts.h"
#include "runtime/library/Transfers.h"

#include <stdlib.h>

/// All that a program keeps in one context. Its callers take turns.
typedef struct LowtuneInstance {
  struct LowtuneInstance *next;
  unsigned long long contextId; ///< A handle may come back after its context is destroyed.
  pthread_mutex_t turn;

  bool isSetUp;
  CudaHandle setUpStream;
  LowtuneGpu *gpu;
  CudaAddress arena;
  LowtuneStaging staging;

  /// Events at the end of the last call, and of the last one that was captured.
  CudaHandle done, captured;
  bool wasCaptured;
  uint64_t captureId;
} Instance;

typedef struct {
  const LowtuneGpuProgram *program;
  void *const *external;
  const LowtuneFootprints *footprints; ///< Only where some input on the device is overwritten.
  bool isOnDevice;                     ///< Where the caller's buffers are.
  CudaHandle stream;
  Instance *instance;
  bool isCaptured;
} Call;

/// The state's lock is held.
static int findInstance(Call *call, LowtuneGpuState *state, unsigned long long contextId) {
  for (call->instance = state->instances; call->instance; call->instance = call->instance->next)
    if (call->instance->contextId == contextId)
      return 0;
  Instance *const instance = malloc(sizeof *instance);
  LowtuneGpu *const gpu = instance ? lowtuneCreateGpu(&lowtuneDriver, &call->program->code) : NULL;
  if (!gpu) {
    free(instance);
    return lowtuneFail(call->program->name, "cannot allocate memory on the host");
  }
  *instance = (Instance){.next = state->instances, .contextId = contextId, .gpu = gpu};
  pthread_mutex_init(&instance->turn, NULL);
  call->instance = state->instances = instance;
  return 0;
}

/// Prints the failure of a function of Gpu.h.
static int checkGpu(const Call *call, int status) {
  const LowtuneGpuFailure *const failure = &call->instance->gpu->failure;
  return status == 0 ? 0 : lowtuneCheckCuda(call->program, failure->call, failure->result);
}

/// Copies each input that the call overwrites to its home, and has the frame point there.
static int copyInputsHome(const Call *call, uint64_t *frame) {
  const LowtuneFootprints *const footprints = call->footprints;
  for (int i = footprints->written; i < footprints->count; ++i) {
    const LowtuneFootprint *const input = &footprints->all[i];
    if (!lowtuneIsOverwritten(footprints, input, call->external))
      continue;
    const CudaAddress home = call->instance->arena + call->program->externals[input->external].home;
    LOWTUNE_TRY(LOWTUNE_CUDA(call->program, memcpyDtoDAsync, home + input->start,
                             frame[input->external] + input->start, input->bytes, call->stream));
    frame[input->external] = home;
  }
  return 0;
}

static int launchPhase(const Call *call, LowtunePhase phase, CudaHandle stream) {
  const LowtuneGpuProgram *const program = call->program;
  const LowtunePlan *const plan = &program->code.plan;
  const Instance *const instance = call->instance;
  uint64_t frame[plan->slotCount];
  for (int i = 0; i < plan->externalCount; ++i) {
    const LowtuneExternal *const buffer = &program->externals[i];
    frame[i] = call->isOnDevice && !buffer->isByValue ? (uintptr_t)call->external[i]
                                                      : instance->arena + buffer->home;
  }
  frame[plan->externalCount + LowtuneArenaSlot] = instance->arena;
  if (phase == LowtuneCall && call->footprints)
    LOWTUNE_TRY(copyInputsHome(call, frame));
  // In a capture the kernels become nodes of the caller's graph.
  return checkGpu(call, phase == LowtuneCall && !call->isCaptured
                            ? lowtuneLaunchCall(instance->gpu, frame, stream)
                            : lowtuneLaunchKernels(instance->gpu, phase, frame, stream));
}

// The next three create nothing twice, so that a call after a failed one can finish the set-up.

static int createStream(const LowtuneGpuProgram *program, CudaHandle *stream) {
  CudaHandle created;
  if (*stream)
    return 0;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, streamCreate, &created, CudaStreamNonBlocking));
  *stream = created;
  return 0;
}

static int createEvent(const LowtuneGpuProgram *program, CudaHandle *event) {
  CudaHandle created;
  if (*event)
    return 0;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, eventCreate, &created, CudaEventDisableTiming));
  *event = created;
  return 0;
}

static int createArena(const LowtuneGpuProgram *program, CudaAddress *arena) {
  CudaAddress created;
  if (*arena)
    return 0;
  // The driver refuses to allocate nothing.
  const size_t bytes = program->arenaBytes > 0 ? program->arenaBytes : 1;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, memAlloc, &created, bytes));
  *arena = created;
  return 0;
}

static int uploadData(const LowtuneGpuProgram *program, const Instance *instance) {
  for (int i = 0; i < program->data.initialValueCount; ++i) {
    const LowtuneInitialValue value = program->data.initialValues[i];
    LOWTUNE_TRY(LOWTUNE_CUDA(program, memcpyHtoDAsync, instance->arena + value.to,
                             program->data.start + value.from, value.bytes, instance->setUpStream));
  }
  return 0;
}

/// It has a stream of its own, since the caller's may be capturing.
static int setUpInstance(const Call *call) {
  const LowtuneGpuProgram *const program = call->program;
  Instance *const instance = call->instance;
  LOWTUNE_TRY(createStream(program, &instance->setUpStream));
  LOWTUNE_TRY(createEvent(program, &instance->done));
  LOWTUNE_TRY(createEvent(program, &instance->captured));
  LOWTUNE_TRY(checkGpu(call, lowtuneLoadKernels(instance->gpu)));
  LOWTUNE_TRY(createArena(program, &instance->arena));
  LOWTUNE_TRY(uploadData(program, instance));
  LOWTUNE_TRY(launchPhase(call, LowtunePreparation, instance->setUpStream));
  // So that a graph never has a node that waits for an event that was never recorded.
  LOWTUNE_TRY(
      LOWTUNE_CUDA(program, eventRecordWithFlags, instance->done, instance->setUpStream, 0));
  LOWTUNE_TRY(LOWTUNE_CUDA(program, streamSynchronize, instance->setUpStream));
  instance->isSetUp = true;
  return 0;
}

static int runFromHost(const Call *call) {
  Instance *const instance = call->instance;
  LOWTUNE_TRY(lowtuneUpload(call->program, instance->arena, call->external));
  LOWTUNE_TRY(launchPhase(call, LowtuneCall, call->stream));
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, streamSynchronize, call->stream));
  return lowtuneDownload(call->program, instance->arena, call->external, &instance->staging);
}

static int runOnDevice(const Call *call) {
  LOWTUNE_TRY(
      lowtuneSetScalars(call->program, call->instance->arena, call->external, call->stream));
  return launchPhase(call, LowtuneCall, call->stream);
}

/// All calls share the arena, so each waits on the GPU for the one before, whatever its stream. In
/// a capture the wait and the record become nodes, which put each replay in that same order. Those
/// do not order two branches of one graph; the second event does.
static int runInOrder(const Call *call, uint64_t captureId) {
  const LowtuneGpuProgram *const program = call->program;
  Instance *const instance = call->instance;
  if (call->isCaptured && instance->wasCaptured && instance->captureId == captureId)
    LOWTUNE_TRY(LOWTUNE_CUDA(program, streamWaitEvent, call->stream, instance->captured, 0));
  LOWTUNE_TRY(LOWTUNE_CUDA(program, streamWaitEvent, call->stream, instance->done,
                           call->isCaptured ? CudaEventWaitExternal : 0));
  const int status = call->isOnDevice ? runOnDevice(call) : runFromHost(call);
  // Even a call that failed may have queued some work.
  const CudaResult recorded = lowtuneDriver.eventRecordWithFlags(
      instance->done, call->stream, call->isCaptured ? CudaEventRecordExternal : 0);
  LOWTUNE_TRY(status);
  LOWTUNE_TRY(lowtuneCheckCuda(program, "cuEventRecord", recorded));
  if (!call->isCaptured)
    return 0;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, eventRecordWithFlags, instance->captured, call->stream, 0));
  instance->wasCaptured = true;
  instance->captureId = captureId;
  return 0;
}

/// The instance's `turn` is held.
static int runInTurn(Call *call) {
  int captureStatus = 0;
  uint64_t captureId = 0;
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, streamGetCaptureInfo, call->stream, &captureStatus,
                           &captureId, NULL, NULL, NULL));
  call->isCaptured = captureStatus != 0;
  if (call->isCaptured && call->program->readsBack)
    return lowtuneFail(
        call->program->name,
        "cannot be captured in a CUDA graph, because it reads the bound or condition "
        "of a loop back from the GPU; call it outside the capture");
  if (!call->instance->isSetUp)
    LOWTUNE_TRY(setUpInstance(call));
  return runInOrder(call, captureId);
}

/// While any thread captures, only a relaxed one may allocate or synchronise. The caller gets its
/// own mode back.
static int runRelaxed(Call *call) {
  int mode = CudaCaptureModeRelaxed;
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, threadExchangeStreamCaptureMode, &mode));
  pthread_mutex_lock(&call->instance->turn);
  const int status = runInTurn(call);
  pthread_mutex_unlock(&call->instance->turn);
  lowtuneDriver.threadExchangeStreamCaptureMode(&mode);
  return status;
}

/// The caller gets its own context back.
static int runInContext(Call *call, LowtuneGpuState *state, CudaHandle context) {
  unsigned long long contextId;
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, ctxGetId, context, &contextId));
  pthread_mutex_lock(&state->lock);
  const int found = findInstance(call, state, contextId);
  pthread_mutex_unlock(&state->lock);
  LOWTUNE_TRY(found);
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, ctxPushCurrent, context));
  const int status = runRelaxed(call);
  lowtuneDriver.ctxPopCurrent(&context);
  return status;
}

int lowtuneCallFromHost(const LowtuneGpuProgram *program, LowtuneGpuState *state,
                        void *const *external) {
  Call call = {.program = program, .external = external};
  CudaHandle context;
  LOWTUNE_TRY(lowtuneFindHostContext(program, &context));
  return runInContext(&call, state, context);
}

/// Null if there is none.
static const void *firstOnDevice(const LowtuneGpuProgram *program, void *const *external) {
  for (int i = 0; i < program->code.plan.externalCount; ++i)
    if (!program->externals[i].isByValue && program->externals[i].bytes > 0)
      return external[i];
  return NULL;
}

int lowtuneCallInStream(const LowtuneGpuProgram *program, LowtuneGpuState *state,
                        const LowtuneFootprints *footprints, void *const *external,
                        CudaHandle stream) {
  Call call = {.program = program,
               .external = external,
               .footprints = footprints,
               .isOnDevice = true,
               .stream = stream};
  CudaHandle context;
  LOWTUNE_TRY(
      lowtuneFindStreamContext(program, stream, firstOnDevice(program, external), &context));
  return runInContext(&call, state, context);
}
