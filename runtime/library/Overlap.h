// Finds the buffers of a call that share memory with one that is written.
//
// A tensor is a value, and so is a result. An input keeps its meaning in a copy if either it or
// the buffer that overwrites it is a value. Between two memrefs a write would have to show at once,
// in an order that the kernels do not keep, so such a call is refused.
#pragma once

#include "runtime/library/Checks.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The memory that a program may touch through one argument or result.
typedef struct {
  const char *what;
  int external;         ///< Which of the call's pointers it is reached through.
  int64_t start, bytes; ///< From its first element to the end of its last. It is not empty.
  int64_t elementBytes;
  LowtuneLayout layout;
  bool isValue;
} LowtuneFootprint;

/// The first `written` are those that the program writes. The others are its inputs.
typedef struct {
  const LowtuneFootprint *all;
  int count, written;
} LowtuneFootprints;

/// Whether some byte lies in an element of each, where `distance` is from the first element of `a`
/// to that of `b`. Views of one array may interleave without that, as its columns do. Also true
/// where the strides are so irregular that millions of steps do not settle it.
bool lowtuneShareBytes(const LowtuneFootprint *a, const LowtuneFootprint *b, int64_t distance);

/// Refuses the overlaps that no copy mends. For any other it sets `*needsCopies`.
int lowtuneCheckOverlap(const char *function, const LowtuneFootprints *footprints,
                        void *const *external, bool *needsCopies);

/// Whether the call must work from a copy of this input.
bool lowtuneIsOverwritten(const LowtuneFootprints *footprints, const LowtuneFootprint *input,
                          void *const *external);

#ifdef __cplusplus
}
#endif
