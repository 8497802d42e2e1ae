// A second stack for the calling thread, whose own may be too small for a kernel.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// It starts as zeros.
typedef struct {
  char *start;
  size_t bytes;
} LowtuneStack;

/// Makes room for frames of `bytes`, and for libm and signal handlers beside them. False where
/// there is no memory for that.
bool lowtuneGrowStack(LowtuneStack *stack, size_t bytes);
void lowtuneFreeStack(LowtuneStack *stack);

void lowtuneCallOnStack(const LowtuneStack *stack, void (*function)(void *), void *argument);

#ifdef __cplusplus
}
#endif
