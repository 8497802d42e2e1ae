#include "runtime/library/GpuLibrary.h"

#include "runtime/library/Contexts.h"
#include "runtime/library/Residences.h"

typedef struct {
  LowtuneMemory memory; ///< For the set-up.
  const LowtuneGpuProgram *program;
  void *const *external;
  const LowtuneFootprints *footprints; ///< Only where some input on the device is overwritten.
  bool isOnDevice;                     ///< Where the caller's buffers are.
  CudaHandle stream;
  LowtuneResidence *residence;
  LowtuneInstance *instance;
  bool isCaptured;
} Call;

/// Reports the failure of a function of Gpu.h.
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
  LowtuneInstance *const instance = call->instance;
  uint64_t *const frame = instance->frame;
  for (int i = 0; i < plan->externalCount; ++i) {
    const LowtuneExternal *const buffer = &program->externals[i];
    frame[i] = call->isOnDevice && !buffer->isByValue ? (uintptr_t)call->external[i]
                                                      : instance->arena + buffer->home;
  }
  frame[plan->externalCount] = instance->arena;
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

static int allocateOnDevice(LowtuneMemory *self, size_t bytes, uint64_t *address) {
  CudaAddress start;
  LOWTUNE_TRY(LOWTUNE_CUDA(((Call *)self)->program, memAlloc, &start, bytes));
  *address = start;
  return 0;
}

static int copyToDevice(LowtuneMemory *self, uint64_t to, const void *from, size_t bytes) {
  const Call *const call = (Call *)self;
  return LOWTUNE_CUDA(call->program, memcpyHtoDAsync, to, from, bytes,
                      call->residence->setUpStream);
}

static int prepareOnDevice(LowtuneMemory *self, const LowtunePlan *plan) {
  const Call *const call = (Call *)self;
  LowtuneGpuCode code = call->program->code;
  code.plan = *plan;
  call->instance->gpu->code = &code;
  const int status = launchPhase(call, LowtunePreparation, call->residence->setUpStream);
  call->instance->gpu->code = &call->program->code;
  return status;
}

/// It has a stream of its own, since the caller's may be capturing.
static int setUpInstance(Call *call) {
  const LowtuneGpuProgram *const program = call->program;
  LowtuneResidence *const residence = call->residence;
  LowtuneInstance *const instance = call->instance;
  const LowtuneWeights *const weights = &program->library->weights;
  LOWTUNE_TRY(createStream(program, &residence->setUpStream));
  LOWTUNE_TRY(createEvent(program, &residence->done));
  LOWTUNE_TRY(createEvent(program, &residence->captured));
  LOWTUNE_TRY(checkGpu(call, lowtuneLoadKernels(instance->gpu)));
  LOWTUNE_TRY(createArena(program, &instance->arena));
  // Earlier calls may still be reading the weights that this replaces.
  if (residence->hasRun)
    LOWTUNE_TRY(LOWTUNE_CUDA(program, streamWaitEvent, residence->setUpStream, residence->done, 0));
  call->memory = (LowtuneMemory){allocateOnDevice, copyToDevice, prepareOnDevice,
                                 LowtuneDeviceAlignment, false};
  LOWTUNE_TRY(lowtuneFillStore(program->name, &residence->store, &program->code.plan,
                               &program->persistents, weights, &call->memory,
                               instance->frame + program->code.plan.externalCount + 1));
  // So that a graph never has a node that waits for an event that was never recorded.
  LOWTUNE_TRY(
      LOWTUNE_CUDA(program, eventRecordWithFlags, residence->done, residence->setUpStream, 0));
  residence->hasRun = true;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, streamSynchronize, residence->setUpStream));
  instance->setUpFor = weights->version + 1;
  return 0;
}

static int runFromHost(const Call *call) {
  LowtuneInstance *const instance = call->instance;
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

/// Calls share the arena and the globals, so each waits on the GPU for the one before, whatever its
/// stream. In a capture the wait and the record become nodes, which put each replay in that same
/// order. Those do not order two branches of one graph; the second event does.
static int runInOrder(const Call *call, uint64_t captureId) {
  const LowtuneGpuProgram *const program = call->program;
  LowtuneResidence *const residence = call->residence;
  if (call->isCaptured && residence->wasCaptured && residence->captureId == captureId)
    LOWTUNE_TRY(LOWTUNE_CUDA(program, streamWaitEvent, call->stream, residence->captured, 0));
  LOWTUNE_TRY(LOWTUNE_CUDA(program, streamWaitEvent, call->stream, residence->done,
                           call->isCaptured ? CudaEventWaitExternal : 0));
  const int status = call->isOnDevice ? runOnDevice(call) : runFromHost(call);
  // Even a call that failed may have queued some work.
  const CudaResult recorded = lowtuneDriver.eventRecordWithFlags(
      residence->done, call->stream, call->isCaptured ? CudaEventRecordExternal : 0);
  LOWTUNE_TRY(status);
  LOWTUNE_TRY(lowtuneCheckCuda(program, "cuEventRecord", recorded));
  if (!call->isCaptured)
    return 0;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, eventRecordWithFlags, residence->captured, call->stream, 0));
  residence->wasCaptured = true;
  residence->captureId = captureId;
  return 0;
}

/// The residence's `turn` is held.
static int runInTurn(Call *call) {
  LOWTUNE_TRY(lowtuneFindInstance(call->program, call->residence, &call->instance));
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
  if (call->instance->setUpFor != call->program->library->weights.version + 1)
    LOWTUNE_TRY(setUpInstance(call));
  return runInOrder(call, captureId);
}

/// While any thread captures, only a relaxed one may allocate or synchronise. The caller gets its
/// own mode back.
static int runRelaxed(Call *call) {
  int mode = CudaCaptureModeRelaxed;
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, threadExchangeStreamCaptureMode, &mode));
  lowtuneHoldWeights();
  pthread_mutex_lock(&call->residence->turn);
  const int status = runInTurn(call);
  pthread_mutex_unlock(&call->residence->turn);
  lowtuneReleaseWeights();
  lowtuneDriver.threadExchangeStreamCaptureMode(&mode);
  return status;
}

/// The caller gets its own context back.
static int runInContext(Call *call, CudaHandle context) {
  LOWTUNE_TRY(lowtuneFindResidence(call->program, context, &call->residence));
  LOWTUNE_TRY(LOWTUNE_CUDA(call->program, ctxPushCurrent, context));
  const int status = runRelaxed(call);
  lowtuneDriver.ctxPopCurrent(&context);
  return status;
}

int lowtuneCallFromHost(const LowtuneGpuProgram *program, void *const *external) {
  Call call = {.program = program, .external = external};
  CudaHandle context;
  LOWTUNE_TRY(lowtuneFindHostContext(program, &context));
  return runInContext(&call, context);
}

/// Null if there is none.
static const void *firstOnDevice(const LowtuneGpuProgram *program, void *const *external) {
  for (int i = 0; i < program->code.plan.externalCount; ++i)
    if (!program->externals[i].isByValue && program->externals[i].bytes > 0)
      return external[i];
  return NULL;
}

int lowtuneCallInStream(const LowtuneGpuProgram *program, const LowtuneFootprints *footprints,
                        void *const *external, CudaHandle stream) {
  Call call = {.program = program,
               .external = external,
               .footprints = footprints,
               .isOnDevice = true,
               .stream = stream};
  CudaHandle context;
  LOWTUNE_TRY(
      lowtuneFindStreamContext(program, stream, firstOnDevice(program, external), &context));
  return runInContext(&call, context);
}
