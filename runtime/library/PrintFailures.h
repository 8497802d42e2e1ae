// An emitted library's way to report a failure. Include it once.
#pragma once

#include "runtime/library/Checks.h"

#include <stdio.h>

void lowtuneReport(const char *function, const char *format, va_list values) {
  flockfile(stderr);
  fprintf(stderr, "%s: ", function);
  vfprintf(stderr, format, values);
  fputc('\n', stderr);
  funlockfile(stderr);
}
