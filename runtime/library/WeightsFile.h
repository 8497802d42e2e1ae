// How an emitted library whose weights lie apart finds and maps them.
#pragma once

#include "runtime/library/Persistent.h"

typedef struct {
  const char *function;
  const char *fileName; ///< Beside the library. It is mapped unless another file is loaded first.
  LowtuneWeights *weights;
  const LowtunePersistents *const *programs;
  int programCount;
} LowtuneWeightsFile;

// These return 0, or report why not.

/// After a failure the weights are as they were.
int lowtuneLoadWeights(const LowtuneWeightsFile *library, const char *path);
/// Before each call.
int lowtuneRequireWeights(const LowtuneWeightsFile *library);
