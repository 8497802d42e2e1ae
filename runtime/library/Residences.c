#include "runtime/library/Residences.h"

#include "runtime/library/Contexts.h"

#include <stdlib.h>

int lowtuneFindResidence(const LowtuneGpuProgram *program, CudaHandle context,
                         LowtuneResidence **found) {
  unsigned long long contextId;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, ctxGetId, context, &contextId));
  LowtuneGpuLibrary *const library = program->library;
  pthread_mutex_lock(&library->lock);
  LowtuneResidence *residence = library->residences;
  while (residence && residence->contextId != contextId)
    residence = residence->next;
  if (!residence) {
    residence = malloc(sizeof *residence);
    if (residence) {
      *residence = (LowtuneResidence){.next = library->residences,
                                      .context = context,
                                      .contextId = contextId,
                                      .turn = PTHREAD_MUTEX_INITIALIZER};
      library->residences = residence;
    }
  }
  pthread_mutex_unlock(&library->lock);
  *found = residence;
  return residence ? 0 : lowtuneFail(program->name, "cannot allocate memory on the host");
}

int lowtuneFindInstance(const LowtuneGpuProgram *program, LowtuneResidence *residence,
                        LowtuneInstance **found) {
  for (*found = residence->instances; *found; *found = (*found)->next)
    if ((*found)->program == program)
      return 0;
  LowtuneInstance *const instance =
      calloc(1, sizeof *instance + program->code.plan.slotCount * sizeof(uint64_t));
  LowtuneGpu *const gpu = instance ? lowtuneCreateGpu(&lowtuneDriver, &program->code) : NULL;
  if (!gpu) {
    free(instance);
    return lowtuneFail(program->name, "cannot allocate memory on the host");
  }
  instance->next = residence->instances;
  instance->program = program;
  instance->gpu = gpu;
  *found = residence->instances = instance;
  return 0;
}

static void freeOnDevice(uint64_t address) { lowtuneDriver.memFree(address); }

/// Its context is current.
static void clearResidence(LowtuneResidence *residence) {
  if (residence->hasRun) {
    lowtuneDriver.streamWaitEvent(residence->setUpStream, residence->done, 0);
    lowtuneDriver.streamSynchronize(residence->setUpStream);
  }
  while (residence->instances) {
    LowtuneInstance *const instance = residence->instances;
    residence->instances = instance->next;
    lowtuneDestroyGpu(instance->gpu);
    if (instance->arena)
      freeOnDevice(instance->arena);
    free(instance->staging.memory);
    free(instance);
  }
  lowtuneClearStore(&residence->store, freeOnDevice);
  if (residence->done)
    lowtuneDriver.eventDestroy(residence->done);
  if (residence->captured)
    lowtuneDriver.eventDestroy(residence->captured);
  if (residence->setUpStream)
    lowtuneDriver.streamDestroy(residence->setUpStream);
}

/// A context that is gone has taken its memory with it.
static bool enterResidence(const LowtuneResidence *residence) {
  unsigned long long contextId;
  return lowtuneDriver.ctxGetId(residence->context, &contextId) == CudaSuccess &&
         contextId == residence->contextId &&
         lowtuneDriver.ctxPushCurrent(residence->context) == CudaSuccess;
}

void lowtuneClearGpuLibrary(LowtuneGpuLibrary *library) {
  while (library->residences) {
    LowtuneResidence *const residence = library->residences;
    library->residences = residence->next;
    if (enterResidence(residence)) {
      int mode = CudaCaptureModeRelaxed;
      lowtuneDriver.threadExchangeStreamCaptureMode(&mode);
      clearResidence(residence);
      lowtuneDriver.threadExchangeStreamCaptureMode(&mode);
      lowtuneDriver.ctxPopCurrent(&residence->context);
    }
    free(residence);
  }
}
