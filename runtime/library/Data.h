// The constants that a library holds.
#pragma once

#include <stdint.h>

/// Bytes of the library's data that a buffer starts with, and where in its arena that buffer lies.
typedef struct {
  int64_t from, to, bytes;
} LowtuneInitialValue;

/// Everything reaches the data by an offset from `start`, so it need not lie in the library itself.
typedef struct {
  const char *start;
  const LowtuneInitialValue *initialValues;
  int initialValueCount;
} LowtuneData;
