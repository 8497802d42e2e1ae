#include "runtime/library/CpuLibrary.h"

#include "runtime/Processor.h"
#include "runtime/Status.h"
#include "runtime/library/Checks.h"

#include <string.h>

// What only a first call does is `noinline`, since a library inlines all the rest into its entry.

__attribute__((noinline)) static int allocateArena(const LowtuneCpuProgram *program, void **arena,
                                                   size_t bytes) {
  const LowtuneArenaMemory memory = lowtuneArenaMemory(bytes);
  LOWTUNE_TRY(lowtuneAllocate(program->name, arena, memory.alignment, memory.bytes));
  lowtuneAdviseArena(*arena, memory);
  return 0;
}

static int takeArena(const LowtuneCpuProgram *program, LowtuneCpuState *state, void **arena) {
  pthread_mutex_lock(&state->pool);
  *arena = state->idleArenas;
  if (*arena)
    state->idleArenas = *(void **)*arena;
  pthread_mutex_unlock(&state->pool);
  return *arena ? 0 : allocateArena(program, arena, program->scratchBytes);
}

static void returnArena(LowtuneCpuState *state, void *arena) {
  pthread_mutex_lock(&state->pool);
  *(void **)arena = state->idleArenas;
  state->idleArenas = arena;
  pthread_mutex_unlock(&state->pool);
}

static int runPhase(const LowtuneCpuProgram *program, LowtuneCpuState *state, LowtunePhase phase,
                    void *const *external) {
  void *scratch = NULL;
  if (program->scratchBytes > 0)
    LOWTUNE_TRY(takeArena(program, state, &scratch));
  uint64_t frame[program->plan.slotCount];
  for (int i = 0; i < program->plan.externalCount; ++i)
    frame[i] = (uintptr_t)external[i];
  uint64_t *const own = frame + program->plan.externalCount;
  own[LowtuneScratchSlot] = (uintptr_t)scratch;
  own[LowtuneLastingSlot] = (uintptr_t)state->lasting;
  own[LowtuneDataSlot] = (uintptr_t)program->data.start;
  lowtuneRunOnCpu(&program->plan, program->kernels, phase, frame);
  if (scratch)
    returnArena(state, scratch);
  return 0;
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
__attribute__((noinline)) static int setUp(const LowtuneCpuProgram *program, LowtuneCpuState *state,
                                           void *const *external) {
  LOWTUNE_TRY(checkProcessor(program));
  if (!state->lasting)
    LOWTUNE_TRY(allocateArena(program, &state->lasting, program->lastingBytes));
  for (int i = 0; i < program->data.initialValueCount; ++i) {
    const LowtuneInitialValue value = program->data.initialValues[i];
    memcpy((char *)state->lasting + value.to, program->data.start + value.from, value.bytes);
  }
  LOWTUNE_TRY(runPhase(program, state, LowtunePreparation, external));
  __atomic_store_n(&state->isSetUp, true, __ATOMIC_RELEASE);
  return 0;
}

int lowtuneCallOnCpu(const LowtuneCpuProgram *program, LowtuneCpuState *state,
                     void *const *external) {
  if (!__atomic_load_n(&state->isSetUp, __ATOMIC_ACQUIRE)) {
    pthread_mutex_lock(&state->turn);
    const int status = state->isSetUp ? 0 : setUp(program, state, external);
    pthread_mutex_unlock(&state->turn);
    LOWTUNE_TRY(status);
  }
  if (program->hasGlobals)
    pthread_mutex_lock(&state->turn);
  const int status = runPhase(program, state, LowtuneCall, external);
  if (program->hasGlobals)
    pthread_mutex_unlock(&state->turn);
  return status;
}
