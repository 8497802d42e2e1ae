// Runs a plan on the CPU, for libraries and for the tuner alike.
#pragma once

#include "runtime/Plan.h"
#include "runtime/Stack.h"
#include "runtime/Team.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  LowtunePlan plan;
  const LowtuneCpuKernel *kernels;
  int threads;       ///< The most shares of a kernel.
  size_t stackBytes; ///< The most that a kernel needs.
} LowtuneCpuCode;

/// What one call at a time runs on, beside its own thread. It starts as zeros, and grows to fit.
typedef struct {
  LowtuneTeam team;
  LowtuneStack stack;
} LowtuneWorkplace;

/// Kernels take up to this much of the calling thread's own stack. Larger ones get another.
enum { LowtuneCallerStackBytes = 32 << 10 };

static inline bool lowtuneNeedsWorkplace(const LowtuneCpuCode *code) {
  return code->threads > 1 || code->stackBytes > LowtuneCallerStackBytes;
}

/// The processor must have the instructions that the kernels use; see Processor.h. `workplace` may
/// be null where none is needed. Fails, before any kernel has run, only for lack of memory for a
/// stack.
int lowtuneRunOnCpu(const LowtuneCpuCode *code, LowtunePhase phase, uint64_t *frame,
                    LowtuneWorkplace *workplace);

/// The same, for a profile. `observer` may be null.
int lowtuneObserveOnCpu(const LowtuneCpuCode *code, LowtunePhase phase, uint64_t *frame,
                        LowtuneWorkplace *workplace, LowtuneObserver *observer);

/// Ends its threads and frees its memory.
void lowtuneClearWorkplace(LowtuneWorkplace *workplace);

/// Of every buffer in an arena: a cache line.
enum { LowtuneHostAlignment = 64 };

/// The memory to get for an arena. A large one takes whole huge pages. They spare the TLB, and a
/// packed panel then fills the L2 cache evenly whichever pages the system has free.
typedef struct {
  size_t alignment, bytes;
} LowtuneArenaMemory;
LowtuneArenaMemory lowtuneArenaMemory(size_t bytes);

/// Asks the system for those huge pages. Call it before the memory is touched.
void lowtuneAdviseArena(void *start, LowtuneArenaMemory memory);

#ifdef __cplusplus
}
#endif
