// What a CPU library does in a call: the set-up in the first, and memory for each caller.
#pragma once

#include "runtime/Cpu.h"
#include "runtime/library/Overlap.h"
#include "runtime/library/Persistent.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the programs of a library share. It starts as zeros.
typedef struct {
  LowtuneWeights weights;
  LowtuneStore store;
  struct LowtuneIdleArena *idleArenas;
} LowtuneCpuLibrary;

/// What one program keeps between calls. It starts as zeros, but for the room in `addresses`.
typedef struct {
  uint64_t *addresses; ///< Of its persistent buffers.
  int64_t setUpFor;    ///< One more than the version of the weights.
} LowtuneCpuState;

/// One function at one set of shapes. After the external buffers, its frame has the caller's arena
/// and each persistent buffer.
typedef struct {
  const char *name;
  const char *processor, *features; ///< What the kernels were built for, and may use.
  LowtuneCpuCode code;
  LowtunePersistents persistents;
  size_t scratchBytes;
  bool hasGlobals; ///< Mutable ones. They exist once, so callers take turns.
  LowtuneCpuLibrary *library;
  LowtuneCpuState *state;
} LowtuneCpuProgram;

/// `external` has a pointer for each argument and result. Returns 0, or reports why not.
int lowtuneCallOnCpu(const LowtuneCpuProgram *program, void *const *external);
/// The same, from private copies of the inputs that the call overwrites.
int lowtuneCallOnCopies(const LowtuneCpuProgram *program, const LowtuneFootprints *footprints,
                        void *const *external);

/// Frees its memory. None of its programs may be called again.
void lowtuneClearCpuLibrary(LowtuneCpuLibrary *library);

#ifdef __cplusplus
}
#endif
