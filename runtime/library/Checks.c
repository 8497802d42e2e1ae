#include "runtime/library/Checks.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

int lowtuneFail(const char *function, const char *format, ...) {
  va_list values;
  va_start(values, format);
  lowtuneReport(function, format, values);
  va_end(values);
  return LowtuneFailed;
}

void lowtuneRequire(int status) {
  if (status != 0)
    abort();
}

int lowtuneAllocate(const char *function, void **memory, size_t alignment, size_t bytes) {
  void *allocated;
  if (posix_memalign(&allocated, alignment, bytes > 0 ? bytes : 1) != 0)
    return lowtuneFail(function, "cannot allocate %zu bytes", bytes);
  *memory = allocated;
  return 0;
}

static int mismatch(const char *function, const char *what, const char *part, int dimension,
                    int64_t given, int64_t expected) {
  return lowtuneFail(
      function, "%s has %s %" PRId64 " in dimension %d, but the library was built for %" PRId64,
      what, part, given, dimension, expected);
}

int lowtuneCheckMemref(const char *function, const char *what, const void *descriptor,
                       const LowtuneLayout *layout) {
  if (!descriptor)
    return lowtuneFail(function, "%s is a null pointer", what);
  const int64_t *const offset = (const int64_t *)((const char *)descriptor + 2 * sizeof(void *));
  const int64_t *const sizes = offset + 1, *const strides = sizes + layout->rank;
  bool isEmpty = false;
  for (int d = 0; d < layout->rank; ++d) {
    if (sizes[d] != layout->sizes[d])
      return mismatch(function, what, "size", d, sizes[d], layout->sizes[d]);
    isEmpty |= sizes[d] == 0;
  }
  if (isEmpty)
    return 0;
  for (int d = 0; d < layout->rank; ++d)
    if (sizes[d] > 1 && strides[d] != layout->strides[d])
      return mismatch(function, what, "stride", d, strides[d], layout->strides[d]);
  if (*offset != layout->offset)
    return lowtuneFail(function,
                       "%s has offset %" PRId64 ", but the library was built for %" PRId64, what,
                       *offset, layout->offset);
  return 0;
}

int lowtuneCheckFixed(const char *function, const char *what, const void *value, size_t bytes,
                      uint64_t bits, const char *text) {
  if (memcmp(value, &bits, bytes) != 0)
    return lowtuneFail(function, "%s must be %s: the library was built for that", what, text);
  return 0;
}
