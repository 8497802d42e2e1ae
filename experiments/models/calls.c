// calls COUNT: prints the microseconds of a call of the library that overheads.py has emitted.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int lowtune_add(const float *a, const float *b, float *sum);

static double micros(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

int main(int argc, char **argv) {
  const float x[16] = {1};
  float sum[16];
  if (argc != 2 || lowtune_add(x, x, sum) != 0 || sum[0] != 2)
    return 1;
  const int count = atoi(argv[1]);
  const double start = micros();
  for (int i = 0; i < count; ++i)
    lowtune_add(x, x, sum);
  printf("%f\n", (micros() - start) / count);
}
