// What a CUDA library does in a call: the set-up in each context, and the order among calls.
#pragma once

#include "runtime/Gpu.h"
#include "runtime/library/Checks.h"
#include "runtime/library/Data.h"
#include "runtime/library/Overlap.h"

#include <pthread.h>

/// The slots of the frame that follow those of the external buffers.
typedef enum {
  LowtuneArenaSlot, ///< The one allocation on the device, which has room for every buffer.
  LowtuneGpuSlotCount,
} LowtuneGpuSlot;

/// An argument or result.
typedef struct {
  int64_t home;         ///< Where in the arena it lies when the caller has it on the host.
  int64_t start, bytes; ///< From its first element to the end of its last.
  int64_t elementBytes;
  LowtuneLayout layout;
  bool hasGaps;   ///< The layout skips some of those bytes.
  bool isByValue; ///< A scalar argument, which is on the host in either entry.
  bool isUploaded, isDownloaded;
} LowtuneExternal;

/// One function at one set of shapes.
typedef struct {
  const char *name;
  const char *target; ///< "cuda:sm_90".
  LowtuneGpuCode code;
  LowtuneData data;
  const LowtuneExternal *externals;
  size_t arenaBytes;
  bool readsBack; ///< A loop of the plan takes a bound or its condition from a buffer.
} LowtuneGpuProgram;

/// What a program keeps between calls. It starts as LOWTUNE_GPU_STATE.
typedef struct {
  pthread_mutex_t lock;
  struct LowtuneInstance *instances; ///< One for each context.
} LowtuneGpuState;

#define LOWTUNE_GPU_STATE {.lock = PTHREAD_MUTEX_INITIALIZER}

// `external` has a pointer for each argument and result. Both return 0, or print why not.

/// On host memory, in the primary context of the first GPU. It waits for the results.
int lowtuneCallFromHost(const LowtuneGpuProgram *program, LowtuneGpuState *state,
                        void *const *external);
/// On device memory. It queues the work in the stream, which may be capturing. With
/// `footprints`, which may be null, it works from copies of the inputs that it overwrites.
int lowtuneCallInStream(const LowtuneGpuProgram *program, LowtuneGpuState *state,
                        const LowtuneFootprints *footprints, void *const *external,
                        CudaHandle stream);
