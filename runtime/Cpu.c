#include "runtime/Cpu.h"

#include <string.h>
#include <sys/mman.h>

enum { HugePageBytes = 2 << 20, LargeArenaBytes = 256 << 10 };

typedef struct {
  LowtuneExecutor base;
  const LowtuneCpuKernel *kernels;
} CpuExecutor;

static int launchOnCpu(LowtuneExecutor *self, const LowtuneStep *step, uint64_t *operands) {
  const LowtuneCpuKernel kernel = ((const CpuExecutor *)self)->kernels[step->launch.kernel];
  kernel((void *const *)operands, (const int64_t *)operands + step->launch.bufferCount);
  return 0;
}

static int readOnCpu(LowtuneExecutor *self, uint64_t address, int64_t *value) {
  (void)self;
  memcpy(value, (const void *)address, sizeof *value); // NOLINT(performance-no-int-to-ptr)
  return 0;
}

void lowtuneRunOnCpu(const LowtunePlan *plan, const LowtuneCpuKernel *kernels, LowtunePhase phase,
                     uint64_t *frame) {
  CpuExecutor executor = {.base = {.launch = launchOnCpu, .read = readOnCpu}, .kernels = kernels};
  lowtuneWalk(plan, phase, frame, &executor.base);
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
