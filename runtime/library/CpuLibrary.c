#include "runtime/library/CpuLibrary.h"

#include "runtime/Processor.h"
#include "runtime/Status.h"
#include "runtime/library/Checks.h"
#include "runtime/library/Workplaces.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/// What the program keeps between calls.
static struct {
  pthread_mutex_t turn;  ///< Held for the set-up, and for a call that has globals.
  pthread_mutex_t queue; ///< Held while waiting for `turn`, so that a busy caller cannot keep that.
  pthread_mutex_t pool;  ///< Guards `idleArenas`.
  bool isSetUp;
  void *lasting;
  void *idleArenas; ///< Each holds the next in its first bytes.
} state = {.turn = PTHREAD_MUTEX_INITIALIZER,
           .queue = PTHREAD_MUTEX_INITIALIZER,
           .pool = PTHREAD_MUTEX_INITIALIZER};

static void takeTurn(void) {
  pthread_mutex_lock(&state.queue);
  pthread_mutex_lock(&state.turn);
  pthread_mutex_unlock(&state.queue);
}

/// fork() waits for its turn, so that the child has whole constants and globals, and no lock that
/// another thread held.
static void holdState(void) {
  pthread_mutex_lock(&state.queue);
  pthread_mutex_lock(&state.turn);
  pthread_mutex_lock(&state.pool);
}

static void releaseState(void) {
  pthread_mutex_unlock(&state.pool);
  pthread_mutex_unlock(&state.turn);
  pthread_mutex_unlock(&state.queue);
}

__attribute__((constructor)) static void guardState(void) {
  pthread_atfork(holdState, releaseState, releaseState);
}

// What only a first call does is `noinline`, since a library inlines all the rest into its entry.

__attribute__((noinline)) static int allocateArena(const LowtuneCpuProgram *program, void **arena,
                                                   size_t bytes) {
  const LowtuneArenaMemory memory = lowtuneArenaMemory(bytes);
  LOWTUNE_TRY(lowtuneAllocate(program->name, arena, memory.alignment, memory.bytes));
  lowtuneAdviseArena(*arena, memory);
  return 0;
}

static int takeArena(const LowtuneCpuProgram *program, void **arena) {
  pthread_mutex_lock(&state.pool);
  *arena = state.idleArenas;
  if (*arena)
    state.idleArenas = *(void **)*arena;
  pthread_mutex_unlock(&state.pool);
  return *arena ? 0 : allocateArena(program, arena, program->scratchBytes);
}

static void returnArena(void *arena) {
  pthread_mutex_lock(&state.pool);
  *(void **)arena = state.idleArenas;
  state.idleArenas = arena;
  pthread_mutex_unlock(&state.pool);
}

static int runKernels(const LowtuneCpuProgram *program, LowtunePhase phase, uint64_t *frame) {
  if (!lowtuneNeedsWorkplace(&program->code))
    return lowtuneRunOnCpu(&program->code, phase, frame, NULL);
  LowtuneWorkplace *const workplace = lowtuneBorrowWorkplace();
  const bool hasRun = workplace && lowtuneRunOnCpu(&program->code, phase, frame, workplace) == 0;
  if (workplace)
    lowtuneReturnWorkplace(workplace);
  return hasRun ? 0 : lowtuneFail(program->name, "cannot allocate a stack for the kernels");
}

static int runPhase(const LowtuneCpuProgram *program, LowtunePhase phase, void *const *external) {
  const LowtunePlan *const plan = &program->code.plan;
  void *scratch = NULL;
  if (program->scratchBytes > 0)
    LOWTUNE_TRY(takeArena(program, &scratch));
  uint64_t frame[plan->slotCount];
  for (int i = 0; i < plan->externalCount; ++i)
    frame[i] = (uintptr_t)external[i];
  uint64_t *const own = frame + plan->externalCount;
  own[LowtuneScratchSlot] = (uintptr_t)scratch;
  own[LowtuneLastingSlot] = (uintptr_t)state.lasting;
  own[LowtuneDataSlot] = (uintptr_t)program->data.start;
  const int status = runKernels(program, phase, frame);
  if (scratch)
    returnArena(scratch);
  return status;
}

static int checkProcessor(const LowtuneCpuProgram *program) {
  const char *const missing = lowtuneMissingFeature(program->features);
  if (!missing)
    return 0;
  return lowtuneFail(program->name,
                     "this library was built for %s and needs %s, which this processor lacks or "
                     "its system hides; emit it again for this processor, or with --target "
                     "cpu:x86-64 for any",
                     program->processor, missing);
}

/// `turn` is held. After a failure no kernel has run, so the next call can try again.
__attribute__((noinline)) static int setUp(const LowtuneCpuProgram *program,
                                           void *const *external) {
  LOWTUNE_TRY(checkProcessor(program));
  if (!state.lasting)
    LOWTUNE_TRY(allocateArena(program, &state.lasting, program->lastingBytes));
  for (int i = 0; i < program->data.initialValueCount; ++i) {
    const LowtuneInitialValue value = program->data.initialValues[i];
    memcpy((char *)state.lasting + value.to, program->data.start + value.from, value.bytes);
  }
  LOWTUNE_TRY(runPhase(program, LowtunePreparation, external));
  __atomic_store_n(&state.isSetUp, true, __ATOMIC_RELEASE);
  return 0;
}

int lowtuneCallOnCpu(const LowtuneCpuProgram *program, void *const *external) {
  if (!__atomic_load_n(&state.isSetUp, __ATOMIC_ACQUIRE)) {
    takeTurn();
    const int status = state.isSetUp ? 0 : setUp(program, external);
    pthread_mutex_unlock(&state.turn);
    LOWTUNE_TRY(status);
  }
  if (program->hasGlobals)
    takeTurn();
  const int status = runPhase(program, LowtuneCall, external);
  if (program->hasGlobals)
    pthread_mutex_unlock(&state.turn);
  return status;
}

/// Each copy takes its input's place in `pointers`.
static int copyInputs(const LowtuneCpuProgram *program, const LowtuneFootprints *footprints,
                      void *const *external, void **pointers) {
  for (int i = footprints->written; i < footprints->count; ++i) {
    const LowtuneFootprint *const input = &footprints->all[i];
    if (!lowtuneIsOverwritten(footprints, input, external))
      continue;
    void **const copy = &pointers[input->external];
    LOWTUNE_TRY(
        lowtuneAllocate(program->name, copy, LowtuneHostAlignment, input->start + input->bytes));
    memcpy((char *)*copy + input->start, (const char *)external[input->external] + input->start,
           input->bytes);
  }
  return 0;
}

__attribute__((noinline)) int lowtuneCallOnCopies(const LowtuneCpuProgram *program,
                                                  const LowtuneFootprints *footprints,
                                                  void *const *external) {
  const int count = program->code.plan.externalCount;
  void *pointers[count];
  memcpy((void *)pointers, (const void *)external, sizeof pointers);
  int status = copyInputs(program, footprints, external, pointers);
  if (status == 0)
    status = lowtuneCallOnCpu(program, pointers);
  for (int i = 0; i < count; ++i)
    if (pointers[i] != external[i])
      free(pointers[i]);
  return status;
}
