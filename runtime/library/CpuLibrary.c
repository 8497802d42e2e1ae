#include "runtime/library/CpuLibrary.h"

#include "runtime/Processor.h"
#include "runtime/Status.h"
#include "runtime/library/Checks.h"
#include "runtime/library/Workplaces.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static struct {
  pthread_mutex_t turn;  ///< Held for a set-up, and for a call that has globals.
  pthread_mutex_t queue; ///< Held while waiting for `turn`, so that a busy caller cannot keep that.
  pthread_mutex_t pool;  ///< Guards the idle arenas.
} locks = {.turn = PTHREAD_MUTEX_INITIALIZER,
           .queue = PTHREAD_MUTEX_INITIALIZER,
           .pool = PTHREAD_MUTEX_INITIALIZER};

static void takeTurn(void) {
  pthread_mutex_lock(&locks.queue);
  pthread_mutex_lock(&locks.turn);
  pthread_mutex_unlock(&locks.queue);
}

/// fork() waits for its turn, so that the child has whole constants and globals, and no lock that
/// another thread held.
static void holdLocks(void) {
  pthread_mutex_lock(&locks.queue);
  pthread_mutex_lock(&locks.turn);
  pthread_mutex_lock(&locks.pool);
}

static void releaseLocks(void) {
  pthread_mutex_unlock(&locks.pool);
  pthread_mutex_unlock(&locks.turn);
  pthread_mutex_unlock(&locks.queue);
}

__attribute__((constructor)) static void guardLocks(void) {
  pthread_atfork(holdLocks, releaseLocks, releaseLocks);
}

// What only a first call does is `noinline`, since a library inlines all the rest into its entry.

__attribute__((noinline)) static int allocateArena(const LowtuneCpuProgram *program, void **arena,
                                                   size_t bytes) {
  const LowtuneArenaMemory memory = lowtuneArenaMemory(bytes);
  LOWTUNE_TRY(lowtuneAllocate(program->name, arena, memory.alignment, memory.bytes));
  lowtuneAdviseArena(*arena, memory);
  return 0;
}

/// The first bytes of an arena that no call is using.
typedef struct LowtuneIdleArena {
  struct LowtuneIdleArena *next;
  size_t bytes;
} IdleArena;

/// `*bytes` grows to what the arena has. The arenas of a library grow to fit its largest program.
static int takeArena(const LowtuneCpuProgram *program, void **arena, size_t *bytes) {
  pthread_mutex_lock(&locks.pool);
  IdleArena *const idle = program->library->idleArenas;
  if (idle)
    program->library->idleArenas = idle->next;
  pthread_mutex_unlock(&locks.pool);
  if (!idle || idle->bytes < *bytes) {
    free(idle);
    return allocateArena(program, arena, *bytes);
  }
  *arena = idle;
  *bytes = idle->bytes;
  return 0;
}

static void returnArena(LowtuneCpuLibrary *library, IdleArena *arena, size_t bytes) {
  pthread_mutex_lock(&locks.pool);
  *arena = (IdleArena){.next = library->idleArenas, .bytes = bytes};
  library->idleArenas = arena;
  pthread_mutex_unlock(&locks.pool);
}

static int runKernels(const char *function, const LowtuneCpuCode *code, LowtunePhase phase,
                      uint64_t *frame) {
  if (!lowtuneNeedsWorkplace(code))
    return lowtuneRunOnCpu(code, phase, frame, NULL);
  LowtuneWorkplace *const workplace = lowtuneBorrowWorkplace();
  const bool hasRun = workplace && lowtuneRunOnCpu(code, phase, frame, workplace) == 0;
  if (workplace)
    lowtuneReturnWorkplace(workplace);
  return hasRun ? 0 : lowtuneFail(function, "cannot allocate a stack for the kernels");
}

/// The frame of a program with many weights follows its temporaries, since stacks may be small.
static int runPhase(const LowtuneCpuProgram *program, const LowtuneCpuCode *code,
                    LowtunePhase phase, void *const *external) {
  enum { MostPersistentsOnStack = 64 };
  const LowtunePlan *const plan = &code->plan;
  const bool isLarge = program->persistents.count > MostPersistentsOnStack;
  void *scratch = NULL;
  size_t bytes = program->scratchBytes + (isLarge ? plan->slotCount * sizeof(uint64_t) : 0);
  if (bytes > 0)
    LOWTUNE_TRY(takeArena(program, &scratch, &bytes));
  uint64_t smallFrame[isLarge ? 1 : plan->slotCount];
  uint64_t *const frame = isLarge ? (void *)((char *)scratch + program->scratchBytes) : smallFrame;
  for (int i = 0; i < plan->externalCount; ++i)
    frame[i] = (uintptr_t)external[i];
  frame[plan->externalCount] = (uintptr_t)scratch;
  for (int i = 0; i < program->persistents.count; ++i)
    frame[plan->externalCount + 1 + i] = program->state->addresses[i];
  const int status = runKernels(program->name, code, phase, frame);
  if (scratch)
    returnArena(program->library, scratch, bytes);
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

typedef struct {
  LowtuneMemory base;
  const LowtuneCpuProgram *program;
  void *const *external;
} HostMemory;

static int allocateOnHost(LowtuneMemory *self, size_t bytes, uint64_t *address) {
  void *memory;
  LOWTUNE_TRY(allocateArena(((HostMemory *)self)->program, &memory, bytes));
  *address = (uintptr_t)memory;
  return 0;
}

// NOLINTBEGIN(performance-no-int-to-ptr)
static int copyOnHost(LowtuneMemory *self, uint64_t to, const void *from, size_t bytes) {
  (void)self;
  memcpy((void *)to, from, bytes);
  return 0;
}

static void freeOnHost(uint64_t address) { free((void *)address); }
// NOLINTEND(performance-no-int-to-ptr)

static int prepareOnHost(LowtuneMemory *self, const LowtunePlan *plan) {
  const HostMemory *const memory = (HostMemory *)self;
  LowtuneCpuCode code = memory->program->code;
  code.plan = *plan;
  return runPhase(memory->program, &code, LowtunePreparation, memory->external);
}

static bool isSetUp(const LowtuneCpuProgram *program) {
  return __atomic_load_n(&program->state->setUpFor, __ATOMIC_ACQUIRE) ==
         program->library->weights.version + 1;
}

/// `turn` is held. After a failure the next call can try again.
__attribute__((noinline)) static int setUp(const LowtuneCpuProgram *program,
                                           void *const *external) {
  LOWTUNE_TRY(checkProcessor(program));
  LowtuneCpuLibrary *const library = program->library;
  HostMemory memory = {
      {allocateOnHost, copyOnHost, prepareOnHost, LowtuneHostAlignment, true}, program, external};
  LOWTUNE_TRY(lowtuneFillStore(program->name, &library->store, &program->code.plan,
                               &program->persistents, &library->weights, &memory.base,
                               program->state->addresses));
  __atomic_store_n(&program->state->setUpFor, library->weights.version + 1, __ATOMIC_RELEASE);
  return 0;
}

static int setUpAndRun(const LowtuneCpuProgram *program, void *const *external) {
  if (!isSetUp(program)) {
    takeTurn();
    const int status = isSetUp(program) ? 0 : setUp(program, external);
    pthread_mutex_unlock(&locks.turn);
    LOWTUNE_TRY(status);
  }
  if (program->hasGlobals)
    takeTurn();
  const int status = runPhase(program, &program->code, LowtuneCall, external);
  if (program->hasGlobals)
    pthread_mutex_unlock(&locks.turn);
  return status;
}

int lowtuneCallOnCpu(const LowtuneCpuProgram *program, void *const *external) {
  const bool hasWeights = lowtuneHasWeights(&program->library->weights);
  if (hasWeights)
    lowtuneHoldWeights();
  const int status = setUpAndRun(program, external);
  if (hasWeights)
    lowtuneReleaseWeights();
  return status;
}

void lowtuneClearCpuLibrary(LowtuneCpuLibrary *library) {
  lowtuneClearStore(&library->store, freeOnHost);
  while (library->idleArenas) {
    IdleArena *const arena = library->idleArenas;
    library->idleArenas = arena->next;
    free(arena);
  }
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
