#include "core/emit/CRuntime.h"

namespace lowtune {

const std::string_view commonRuntime = R"c(
#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HIDDEN __attribute__((visibility("hidden")))
#define TRY(call) do { if (call) return 1; } while (0)

extern HIDDEN const char blob[] __asm__("lowtune.blob");
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static int fail(const char *format, ...) {
  va_list values;
  va_start(values, format);
  flockfile(stderr);
  fprintf(stderr, "%s: ", NAME);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  funlockfile(stderr);
  va_end(values);
  return 1;
}

/* MLIR's interface has no way to report a failure. */
static void require(int failed) {
  if (failed)
    abort();
}

static int allocate(void **memory, size_t bytes) {
  return posix_memalign(memory, 64, bytes ? bytes : 1) ? fail("cannot allocate %zu bytes", bytes) : 0;
}

static int mismatch(const char *what, const char *part, int dimension, long long got, long long want) {
  return fail("%s has %s %lld in dimension %d, but the library was built for %lld", what, part, got,
              dimension, want);
}

/* `descriptor` is a memref of this rank: two pointers, the offset, the sizes, the strides. */
static int checkMemref(const char *what, const void *descriptor, int rank, int64_t offset,
                       const int64_t *sizes, const int64_t *strides) {
  if (!descriptor)
    return fail("%s is a null pointer", what);
  const int64_t *got = (const int64_t *)((const char *)descriptor + 2 * sizeof(void *));
  int empty = 0;
  for (int d = 0; d < rank; ++d) {
    if (got[1 + d] != sizes[d])
      return mismatch(what, "size", d, got[1 + d], sizes[d]);
    empty |= sizes[d] == 0;
  }
  if (empty)
    return 0;
  for (int d = 0; d < rank; ++d)
    if (sizes[d] > 1 && got[1 + rank + d] != strides[d])
      return mismatch(what, "stride", d, got[1 + rank + d], strides[d]);
  if (got[0] != offset)
    return fail("%s has offset %lld, but the library was built for %lld", what, (long long)got[0],
                (long long)offset);
  return 0;
}

static int checkPointer(const char *what, const void *data, size_t alignment) {
  if (!data)
    return fail("%s is a null pointer", what);
  return (uintptr_t)data % alignment ? fail("%s is not aligned to %zu bytes", what, alignment) : 0;
}

static int checkFixed(const char *what, const void *value, size_t bytes, uint64_t bits,
                      const char *text) {
  return memcmp(value, &bits, bytes) ? fail("%s must be %s: the library was built for that", what, text) : 0;
}
)c";

const std::string_view cpuRuntime = R"c(
#include <sys/mman.h>

static int allocateArena(void **arena, size_t bytes) {
  if (bytes < hugeArena)
    return allocate(arena, bytes);
  bytes = (bytes + hugePage - 1) / hugePage * hugePage;
  if (posix_memalign(arena, hugePage, bytes))
    return fail("cannot allocate %zu bytes", bytes);
  madvise(*arena, bytes, MADV_HUGEPAGE);
  return 0;
}

static char *prepared;
static void prepare(char *arena);

static int prepareOnce(char *arena, size_t bytes) {
  static pthread_mutex_t preparing = PTHREAD_MUTEX_INITIALIZER;
  void *memory;
  pthread_mutex_lock(&preparing);
  const int isFirst = !prepared, failed = isFirst && allocateArena(&memory, bytes);
  if (isFirst && !failed) {
    prepared = memory;
    prepare(arena);
  }
  pthread_mutex_unlock(&preparing);
  return failed;
}

/* An idle arena holds the next idle one in its first bytes. */
static void *idleArenas;

static int takeArena(void **arena, size_t bytes) {
  pthread_mutex_lock(&lock);
  if ((*arena = idleArenas))
    memcpy(&idleArenas, *arena, sizeof idleArenas);
  pthread_mutex_unlock(&lock);
  return *arena ? 0 : allocateArena(arena, bytes);
}

static void returnArena(void *arena) {
  pthread_mutex_lock(&lock);
  memcpy(arena, &idleArenas, sizeof idleArenas);
  idleArenas = arena;
  pthread_mutex_unlock(&lock);
}
)c";

} // namespace lowtune
