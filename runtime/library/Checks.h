// How a library checks its arguments and reports a failure.
//
// `function` is the name of the exported function, and `what` that of an argument. A check that
// fails reports the cause and returns LowtuneFailed.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { LowtuneFailed = 1 };

/// Whatever links the runtime defines this. See PrintFailures.h and core/RuntimeFailure.h.
__attribute__((format(printf, 2, 0))) void lowtuneReport(const char *function, const char *format,
                                                         va_list values);

/// Reports one line, and returns LowtuneFailed.
__attribute__((format(printf, 2, 3))) int lowtuneFail(const char *function, const char *format,
                                                      ...);

/// Aborts unless the status is 0. MLIR's interface has no way to report a failure.
void lowtuneRequire(int status);

/// Memory that free() takes. `*memory` is unchanged after a failure.
int lowtuneAllocate(const char *function, void **memory, size_t alignment, size_t bytes);

/// Element [i, j] lies at offset + i * strides[0] + j * strides[1].
typedef struct {
  int rank;
  int64_t offset;
  const int64_t *sizes, *strides;
} LowtuneLayout;

/// `descriptor` is a memref of the layout's rank: two pointers, the offset, the sizes, the strides.
int lowtuneCheckMemref(const char *function, const char *what, const void *descriptor,
                       const LowtuneLayout *layout);

/// The scalar must have the bits that the program was specialised to, which `text` spells.
int lowtuneCheckFixed(const char *function, const char *what, const void *value, size_t bytes,
                      uint64_t bits, const char *text);

/// Inline, since every call makes one such check for each argument.
static inline int lowtuneCheckPointer(const char *function, const char *what, const void *data,
                                      size_t alignment) {
  if (!data)
    return lowtuneFail(function, "%s is a null pointer", what);
  if ((uintptr_t)data % alignment != 0)
    return lowtuneFail(function, "%s is not aligned to %zu bytes", what, alignment);
  return 0;
}

#ifdef __cplusplus
}
#endif
