// Runs a plan on the CPU, for libraries and for the tuner alike.
#pragma once

#include "runtime/Plan.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*LowtuneCpuKernel)(void *const *buffers, const int64_t *counters);

/// The processor must have the instructions that the kernels use; see Processor.h.
void lowtuneRunOnCpu(const LowtunePlan *plan, const LowtuneCpuKernel *kernels, LowtunePhase phase,
                     uint64_t *frame);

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
