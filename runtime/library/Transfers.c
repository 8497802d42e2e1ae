#include "runtime/library/Transfers.h"

#include "runtime/library/Contexts.h"

#include <stdlib.h>
#include <string.h>

int lowtuneUpload(const LowtuneGpuProgram *program, CudaAddress arena, void *const *external) {
  for (int i = 0; i < program->code.plan.externalCount; ++i) {
    const LowtuneExternal *const buffer = &program->externals[i];
    if (buffer->isUploaded && buffer->bytes > 0)
      LOWTUNE_TRY(LOWTUNE_CUDA(program, memcpyHtoD, arena + buffer->home + buffer->start,
                               (const char *)external[i] + buffer->start, buffer->bytes));
  }
  return 0;
}

/// Copies the elements that the dimensions from `d` on reach.
static void copyElements(char *to, const char *from, const LowtuneExternal *buffer, int d) {
  const LowtuneLayout *const layout = &buffer->layout;
  if (d == layout->rank) {
    memcpy(to, from, buffer->elementBytes);
  } else if (d == layout->rank - 1 && layout->strides[d] == 1) {
    memcpy(to, from, buffer->elementBytes * layout->sizes[d]);
  } else {
    for (int64_t i = 0; i < layout->sizes[d]; ++i) {
      const int64_t at = i * layout->strides[d] * buffer->elementBytes;
      copyElements(to + at, from + at, buffer, d + 1);
    }
  }
}

static int growStaging(const LowtuneGpuProgram *program, LowtuneStaging *staging, size_t bytes) {
  if (staging->bytes >= bytes)
    return 0;
  void *larger;
  LOWTUNE_TRY(lowtuneAllocate(program->name, &larger, _Alignof(max_align_t), bytes));
  free(staging->memory);
  *staging = (LowtuneStaging){.memory = larger, .bytes = bytes};
  return 0;
}

/// The gaps of a strided argument may belong to another argument, so they must stay as they are.
static int downloadBuffer(const LowtuneGpuProgram *program, const LowtuneExternal *buffer, char *to,
                          CudaAddress from, LowtuneStaging *staging) {
  if (!buffer->hasGaps)
    return LOWTUNE_CUDA(program, memcpyDtoH, to, from, buffer->bytes);
  LOWTUNE_TRY(growStaging(program, staging, buffer->bytes));
  LOWTUNE_TRY(LOWTUNE_CUDA(program, memcpyDtoH, staging->memory, from, buffer->bytes));
  copyElements(to, staging->memory, buffer, 0);
  return 0;
}

int lowtuneDownload(const LowtuneGpuProgram *program, CudaAddress arena, void *const *external,
                    LowtuneStaging *staging) {
  for (int i = 0; i < program->code.plan.externalCount; ++i) {
    const LowtuneExternal *const buffer = &program->externals[i];
    if (buffer->isDownloaded && buffer->bytes > 0)
      LOWTUNE_TRY(downloadBuffer(program, buffer, (char *)external[i] + buffer->start,
                                 arena + buffer->home + buffer->start, staging));
  }
  return 0;
}

/// A fill holds the value itself. A captured copy would read the caller's stack at every replay.
static int setScalar(const LowtuneGpuProgram *program, CudaAddress to, const void *value,
                     size_t bytes, CudaHandle stream) {
  uint32_t words[2] = {0, 0};
  memcpy(words, value, bytes);
  if (bytes == 1)
    return LOWTUNE_CUDA(program, memsetD8Async, to, words[0], 1, stream);
  if (bytes == 2)
    return LOWTUNE_CUDA(program, memsetD16Async, to, words[0], 1, stream);
  for (size_t i = 0; i < bytes / 4; ++i)
    LOWTUNE_TRY(LOWTUNE_CUDA(program, memsetD32Async, to + 4 * i, words[i], 1, stream));
  return 0;
}

int lowtuneSetScalars(const LowtuneGpuProgram *program, CudaAddress arena, void *const *external,
                      CudaHandle stream) {
  for (int i = 0; i < program->code.plan.externalCount; ++i) {
    const LowtuneExternal *const buffer = &program->externals[i];
    if (buffer->isByValue && buffer->isUploaded)
      LOWTUNE_TRY(setScalar(program, arena + buffer->home, external[i], buffer->bytes, stream));
  }
  return 0;
}
