// What a CPU library does in a call: the set-up in the first, and memory for each caller.
#pragma once

#include "runtime/Cpu.h"
#include "runtime/library/Data.h"
#include "runtime/library/Overlap.h"

#include <stdbool.h>

/// The slots of the frame that follow those of the external buffers.
typedef enum {
  LowtuneScratchSlot, ///< The caller's own arena, for temporaries.
  LowtuneLastingSlot, ///< The arena of prepared constants and mutable globals.
  LowtuneDataSlot,    ///< The library's data, for constants.
  LowtuneCpuSlotCount,
} LowtuneCpuSlot;

/// One function at one set of shapes. A library holds one.
typedef struct {
  const char *name;
  const char *processor, *features; ///< What the kernels were built for, and may use.
  LowtuneCpuCode code;
  LowtuneData data; ///< Its initial values go to the lasting arena.
  size_t scratchBytes, lastingBytes;
  bool hasGlobals; ///< Mutable ones. They exist once, so callers take turns.
} LowtuneCpuProgram;

/// `external` has a pointer for each argument and result. Returns 0, or prints why not.
int lowtuneCallOnCpu(const LowtuneCpuProgram *program, void *const *external);
/// The same, from private copies of the inputs that the call overwrites.
int lowtuneCallOnCopies(const LowtuneCpuProgram *program, const LowtuneFootprints *footprints,
                        void *const *external);
