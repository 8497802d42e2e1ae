// Refuses a call in which a buffer that is written shares memory with another.
#pragma once

#include "runtime/library/Checks.h"

#include <stdbool.h>

/// The memory that a program may touch through one argument or result.
typedef struct {
  const char *what;
  int external;         ///< Which of the call's pointers it is reached through.
  int64_t start, bytes; ///< From its first element to the end of its last. It is not empty.
  int64_t elementBytes;
  LowtuneLayout layout;
} LowtuneFootprint;

/// Whether some byte lies in an element of each, where `distance` is from the first element of `a`
/// to that of `b`. Views of one array may interleave without that, as its columns do. Also true
/// where the strides are so irregular that millions of steps do not settle it.
bool lowtuneShareBytes(const LowtuneFootprint *a, const LowtuneFootprint *b, int64_t distance);

/// The first `written` of the footprints are those that the program writes.
int lowtuneCheckOverlap(const char *function, const LowtuneFootprint *footprints, int count,
                        int written, void *const *external);
