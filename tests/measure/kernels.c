// Right and faulty CPU kernels over x[1000] and y[1000], for the runner to load.
#define _GNU_SOURCE
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define KERNEL(name) void name(float *const *buffers, const int64_t *counters, int64_t share)

static void twiceOver(float *const *buffers, int begin, int end, int step) {
  for (int i = begin; i < end; i += step)
    buffers[1][i] = 2 * buffers[0][i];
}

KERNEL(twice) { twiceOver(buffers, 0, 1000, 1); }
KERNEL(threaded) { twiceOver(buffers, (int)share, 1000, 2); }
KERNEL(stopsShort) { twiceOver(buffers, 0, 999, 1); }
KERNEL(overruns) { twiceOver(buffers, 0, 1001, 1); }
KERNEL(underruns) { twiceOver(buffers, -1, 1000, 1); }
KERNEL(readsPastEnd) { buffers[1][0] = buffers[0][1016]; }
KERNEL(addCounter) { buffers[1][0] += (float)counters[0]; }

KERNEL(spoilsInput) {
  twiceOver(buffers, 0, 1000, 1);
  buffers[0][7] = 0;
}

KERNEL(aborts) {
  fputs("last words", stderr);
  abort();
}

KERNEL(hangs) {
  for (volatile int forever = 1; forever;) {
  }
}

KERNEL(needsFreshData) {
  if (buffers[1][0] == 5)
    abort();
  buffers[1][0] = 5;
}

/// Each of two shares waits for the other, and then notes its core.
KERNEL(meet) {
  volatile float *const y = buffers[1];
  y[2 + share] = 1;
  while (y[3 - share] != 1)
    sched_yield();
  y[share] = (float)sched_getcpu();
}
