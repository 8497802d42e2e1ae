// Moves a CUDA library's arguments and results between the host and their homes in the arena.
#pragma once

#include "runtime/library/GpuLibrary.h"

/// Host memory that is kept from call to call, and grows. It starts as zeros.
typedef struct {
  void *memory;
  size_t bytes;
} LowtuneStaging;

// These two are synchronous.
int lowtuneUpload(const LowtuneGpuProgram *program, CudaAddress arena, void *const *external);
int lowtuneDownload(const LowtuneGpuProgram *program, CudaAddress arena, void *const *external,
                    LowtuneStaging *staging);

/// Queues the upload of the arguments that are passed by value alone.
int lowtuneSetScalars(const LowtuneGpuProgram *program, CudaAddress arena, void *const *external,
                      CudaHandle stream);
