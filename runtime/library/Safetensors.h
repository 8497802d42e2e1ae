// Finds tensors in a safetensors file: the length of a header, that header in JSON, and the data.
//
//   {"fc.bias": {"dtype": "F32", "shape": [4], "data_offsets": [0, 16]}, "__metadata__": {...}}
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct LowtuneSafetensors LowtuneSafetensors;

/// The file's bytes must outlive the index. `path` is for messages, and is copied. Returns 0, or
/// reports why not.
int lowtuneIndexSafetensors(const char *path, const void *file, size_t bytes,
                            LowtuneSafetensors **index);
void lowtuneFreeSafetensors(LowtuneSafetensors *index);

/// `type` is as "F32[4, 30]", with I for integers of either sign. Returns 0, or reports why not.
int lowtuneFindTensor(const LowtuneSafetensors *index, const char *name, const char *type,
                      int64_t bytes, const void **data);

#ifdef __cplusplus
}
#endif
