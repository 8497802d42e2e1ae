// The file of weights that a library's programs read, and its replacement between their calls.
#pragma once

#include "runtime/library/Safetensors.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// It starts as zeros. One that is to have a file gets it before the first call.
typedef struct {
  const LowtuneSafetensors *file;
  int64_t version; ///< Counts the replacements.
} LowtuneWeights;

/// Keeps all weights as they are until they are released.
void lowtuneHoldWeights(void);
void lowtuneReleaseWeights(void);

static inline bool lowtuneHasWeights(const LowtuneWeights *weights) {
  return __atomic_load_n(&weights->file, __ATOMIC_ACQUIRE) != NULL;
}

/// Waits until nobody holds the weights. The old file is not read again afterwards.
void lowtuneReplaceWeights(LowtuneWeights *weights, const LowtuneSafetensors *file);

#ifdef __cplusplus
}
#endif
