// What a CUDA library keeps in each context that it is called in.
#pragma once

#include "runtime/library/Transfers.h"

/// One program in one context.
typedef struct LowtuneInstance {
  struct LowtuneInstance *next;
  const LowtuneGpuProgram *program;
  int64_t setUpFor; ///< One more than the version of the weights.
  LowtuneGpu *gpu;
  CudaAddress arena;
  LowtuneStaging staging;
  uint64_t frame[];
} LowtuneInstance;

/// The library in one context. Its callers take turns.
typedef struct LowtuneResidence {
  struct LowtuneResidence *next;
  CudaHandle context;
  unsigned long long contextId; ///< A handle may come back after its context is destroyed.
  pthread_mutex_t turn;

  LowtuneInstance *instances;
  LowtuneStore store;
  CudaHandle setUpStream;

  /// Events at the end of the last call, and of the last one that was captured.
  CudaHandle done, captured;
  bool hasRun, wasCaptured;
  uint64_t captureId;
} LowtuneResidence;

// These make what they do not find, and touch no GPU. They return 0, or report why not.

int lowtuneFindResidence(const LowtuneGpuProgram *program, CudaHandle context,
                         LowtuneResidence **found);
/// The residence's `turn` is held.
int lowtuneFindInstance(const LowtuneGpuProgram *program, LowtuneResidence *residence,
                        LowtuneInstance **found);
