#include "runtime/Cpu.h"

#include <string.h>
#include <sys/mman.h>

enum { HugePageBytes = 2 << 20, LargeArenaBytes = 256 << 10 };

typedef struct {
  LowtuneExecutor base;
  const LowtuneCpuCode *code;
  LowtunePhase phase;
  uint64_t *frame;
  LowtuneWorkplace *workplace;
  LowtuneObserver *observer;
} CpuExecutor;

static int launchOnCpu(LowtuneExecutor *self, const LowtuneStep *step, uint64_t *operands) {
  const CpuExecutor *const executor = (const CpuExecutor *)self;
  const LowtuneCpuKernel kernel = executor->code->kernels[step->launch.kernel];
  void *const *const buffers = (void *const *)operands;
  const int64_t *const counters = (const int64_t *)operands + step->launch.bufferCount;
  if (kernel.shares > 1)
    lowtuneRunShares(&executor->workplace->team, kernel, buffers, counters);
  else
    kernel.function(buffers, counters, 0);
  if (executor->observer)
    executor->observer->launched(executor->observer, step);
  return 0;
}

static int readOnCpu(LowtuneExecutor *self, uint64_t address, int64_t *value) {
  (void)self;
  memcpy(value, (const void *)address, sizeof *value); // NOLINT(performance-no-int-to-ptr)
  return 0;
}

static void walkOnCpu(void *self) {
  CpuExecutor *const executor = self;
  lowtuneWalk(&executor->code->plan, executor->phase, executor->frame, &executor->base);
}

int lowtuneRunOnCpu(const LowtuneCpuCode *code, LowtunePhase phase, uint64_t *frame,
                    LowtuneWorkplace *workplace) {
  return lowtuneObserveOnCpu(code, phase, frame, workplace, NULL);
}

int lowtuneObserveOnCpu(const LowtuneCpuCode *code, LowtunePhase phase, uint64_t *frame,
                        LowtuneWorkplace *workplace, LowtuneObserver *observer) {
  CpuExecutor executor = {
      {.launch = launchOnCpu, .read = readOnCpu}, code, phase, frame, workplace, observer};
  if (code->threads > 1)
    lowtuneFitTeam(&workplace->team, code->threads, code->stackBytes);
  if (code->stackBytes <= LowtuneCallerStackBytes)
    walkOnCpu(&executor);
  else if (lowtuneGrowStack(&workplace->stack, code->stackBytes))
    lowtuneCallOnStack(&workplace->stack, walkOnCpu, &executor);
  else
    return 1;
  return 0;
}

void lowtuneClearWorkplace(LowtuneWorkplace *workplace) {
  lowtuneEndTeam(&workplace->team);
  lowtuneFreeStack(&workplace->stack);
}

LowtuneArenaMemory lowtuneArenaMemory(size_t bytes) {
  const size_t alignment = bytes >= LargeArenaBytes ? HugePageBytes : LowtuneHostAlignment;
  return (LowtuneArenaMemory){.alignment = alignment,
                              .bytes = (bytes + alignment - 1) / alignment * alignment};
}

void lowtuneAdviseArena(void *start, LowtuneArenaMemory memory) {
  if (memory.alignment == HugePageBytes)
    madvise(start, memory.bytes, MADV_HUGEPAGE);
}
