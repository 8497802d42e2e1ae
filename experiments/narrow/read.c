// The plainest way to read memory, as the roof of decoding.py. Each thread sums four runs at once,
// since prefetchers follow several streams faster than one.
#include <omp.h>
#include <stddef.h>

typedef long Vector __attribute__((vector_size(64)));
enum { Streams = 4 };

long readAll(const Vector *memory, size_t bytes, int threads) {
  const size_t length = bytes / sizeof(Vector) / Streams / (size_t)threads;
  long total = 0;
#pragma omp parallel num_threads(threads) reduction(+ : total)
  {
    const Vector *const own = memory + (size_t)omp_get_thread_num() * Streams * length;
    Vector sums = {0};
    for (size_t at = 0; at < length; ++at)
      for (size_t stream = 0; stream < Streams; ++stream)
        sums += own[stream * length + at];
    for (size_t lane = 0; lane < sizeof sums / sizeof total; ++lane)
      total += sums[lane];
  }
  return total;
}
