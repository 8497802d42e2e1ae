// The one function of glibc 2.36 that LLVM calls. With it the bundle also starts on Ubuntu 22.04.
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

uint32_t arc4random(void) {
  uint32_t value = 0;
  if (getentropy(&value, sizeof value) != 0)
    abort();
  return value;
}
