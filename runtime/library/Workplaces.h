// The threads and stacks that calls borrow, which all libraries in a process share.
//
// If each library had helpers of its own, those of the last call would spin on the cores of the
// next.
#pragma once

#include "runtime/Cpu.h"

/// One that no other call is using, or NULL for lack of memory.
LowtuneWorkplace *lowtuneBorrowWorkplace(void);
void lowtuneReturnWorkplace(LowtuneWorkplace *workplace);
