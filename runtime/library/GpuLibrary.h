// What a CUDA library does in a call: the set-up in each context, and the order among calls.
#pragma once

#include "runtime/Gpu.h"
#include "runtime/library/Checks.h"
#include "runtime/library/Overlap.h"
#include "runtime/library/Persistent.h"

#include <pthread.h>

#ifdef __cplusplus
extern "C" {
#endif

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

/// What the programs of a library share. It starts as LOWTUNE_GPU_LIBRARY.
typedef struct {
  pthread_mutex_t lock;
  LowtuneWeights weights;
  struct LowtuneResidence *residences; ///< One for each context.
} LowtuneGpuLibrary;

#define LOWTUNE_GPU_LIBRARY {.lock = PTHREAD_MUTEX_INITIALIZER}

/// Of every buffer on the device.
enum { LowtuneDeviceAlignment = 256 };

/// One function at one set of shapes. After the external buffers, its frame has its arena and each
/// persistent buffer.
typedef struct {
  const char *name;
  const char *target; ///< "cuda:sm_90".
  LowtuneGpuCode code;
  LowtunePersistents persistents;
  const LowtuneExternal *externals;
  size_t arenaBytes; ///< For the external buffers and the temporaries.
  bool readsBack;    ///< A loop of the plan takes a bound or its condition from a buffer.
  /// In a default stream it runs on the GPU that has the data, whichever is the thread's.
  bool followsData;
  LowtuneGpuLibrary *library;
} LowtuneGpuProgram;

// `external` has a pointer for each argument and result. Both return 0, or report why not.

/// On host memory, in the primary context of the first GPU. It waits for the results.
int lowtuneCallFromHost(const LowtuneGpuProgram *program, void *const *external);
/// On device memory. It queues the work in the stream, which may be capturing. With
/// `footprints`, which may be null, it works from copies of the inputs that it overwrites.
int lowtuneCallInStream(const LowtuneGpuProgram *program, const LowtuneFootprints *footprints,
                        void *const *external, CudaHandle stream);

/// Waits for its work and frees its memory, in each context. None of its programs may be called
/// again.
void lowtuneClearGpuLibrary(LowtuneGpuLibrary *library);

#ifdef __cplusplus
}
#endif
