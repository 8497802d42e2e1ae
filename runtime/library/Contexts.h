// A library's way into the driver: it loads that, finds the context of a call, and reports errors.
#pragma once

#include "runtime/Status.h"
#include "runtime/library/GpuLibrary.h"

/// Usable once a context has been found.
extern CudaDriver lowtuneDriver;

/// Returns 0 for CudaSuccess. Otherwise it reports that `call` failed, with a remedy if it has one.
int lowtuneCheckCuda(const LowtuneGpuProgram *program, const char *call, CudaResult result);

/// Calls a member of the driver, and gives a status.
#define LOWTUNE_CUDA(program, member, ...)                                                         \
  lowtuneCheckCuda(program, lowtuneCudaSymbols.member, lowtuneDriver.member(__VA_ARGS__))

/// The primary context of the first visible GPU.
int lowtuneFindHostContext(const LowtuneGpuProgram *program, CudaHandle *context);

/// A default stream belongs to the thread's context. A thread that has made no call to CUDA yet has
/// none, and gets the primary context of the GPU that holds `data`, which may be null.
int lowtuneFindStreamContext(const LowtuneGpuProgram *program, CudaHandle stream, const void *data,
                             CudaHandle *context);
