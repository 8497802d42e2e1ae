#include "runtime/Stack.h"

#include <sys/mman.h>

enum { PageBytes = 4096, SpareStackBytes = 1 << 20 };

bool lowtuneGrowStack(LowtuneStack *stack, size_t bytes) {
  const size_t wanted = (bytes + SpareStackBytes) / PageBytes * PageBytes;
  if (stack->bytes >= wanted)
    return true;
  char *const start =
      mmap(NULL, wanted, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (start == MAP_FAILED)
    return false;
  mprotect(start, PageBytes, PROT_NONE);
  lowtuneFreeStack(stack);
  *stack = (LowtuneStack){.start = start, .bytes = wanted};
  return true;
}

void lowtuneFreeStack(LowtuneStack *stack) {
  if (stack->start)
    munmap(stack->start, stack->bytes);
  *stack = (LowtuneStack){0};
}

// swapcontext would make three system calls, and ASan warns of it in the caller's program.
__attribute__((visibility("hidden"))) void lowtuneCallBelow(void *argument,
                                                            void (*function)(void *), char *top);
__asm__(".pushsection .text\n"
        ".globl lowtuneCallBelow\n"
        ".hidden lowtuneCallBelow\n"
        ".type lowtuneCallBelow, @function\n"
        "lowtuneCallBelow:\n"
        "  .cfi_startproc\n"
        "  push %rbp\n"
        "  .cfi_def_cfa_offset 16\n"
        "  .cfi_offset %rbp, -16\n"
        "  mov %rsp, %rbp\n"
        "  .cfi_def_cfa_register %rbp\n"
        "  mov %rdx, %rsp\n"
        "  call *%rsi\n"
        "  leave\n"
        "  .cfi_def_cfa %rsp, 8\n"
        "  ret\n"
        "  .cfi_endproc\n"
        ".size lowtuneCallBelow, . - lowtuneCallBelow\n"
        ".popsection");

void lowtuneCallOnStack(const LowtuneStack *stack, void (*function)(void *), void *argument) {
  lowtuneCallBelow(argument, function, stack->start + stack->bytes);
}
