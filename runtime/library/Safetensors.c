#include "runtime/library/Safetensors.h"

#include "runtime/library/Checks.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The format's own limit, and lowtune's.
enum { MostHeaderBytes = 100000000, MostDimensions = 32 };

typedef struct {
  const char *name, *dtype;
  const char *shape; ///< As JSON.
  uint64_t begin, end;
} StoredTensor;

struct LowtuneSafetensors {
  char *path;
  char *header; ///< A copy, in which strings are decoded where they stand.
  const char *data;
  size_t dataBytes;
  StoredTensor *tensors; ///< By name.
  size_t count;
};

// Each of these reads one piece of JSON at `*at` and moves past it, or gives false.

static bool readMark(char **at, char mark) {
  *at += strspn(*at, " \t\r\n");
  if (**at != mark)
    return false;
  ++*at;
  return true;
}

static bool readCodeUnit(char **at, uint32_t *unit) {
  char digits[5] = {0};
  if (strncmp(*at, "\\u", 2) != 0 ||
      strspn(strncpy(digits, *at + 2, 4), "0123456789abcdefABCDEF") != 4)
    return false;
  *unit = strtoul(digits, NULL, 16);
  *at += 6;
  return true;
}

/// As UTF-8, which is never longer than the escape.
static bool readCodePoint(char **at, char **out) {
  uint32_t point, low;
  if (!readCodeUnit(at, &point))
    return false;
  if (point >> 10 == 0xD800 >> 10 && readCodeUnit(at, &low))
    point = 0x10000 + ((point & 0x3FF) << 10) + (low & 0x3FF);
  int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
  *(*out)++ = (char)((more ? 0xFF80 >> more : 0) | point >> 6 * more);
  while (more-- > 0)
    *(*out)++ = (char)(0x80 | (point >> 6 * more & 0x3F));
  return true;
}

static bool readString(char **at, const char **text) {
  static const char escapes[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  if (!readMark(at, '"'))
    return false;
  char *out = *at;
  *text = out;
  while (**at != '"') {
    if (**at == '\0')
      return false;
    const char *const escape = **at == '\\' && (*at)[1] ? strchr(escapes, (*at)[1]) : NULL;
    if (escape) {
      *out++ = meanings[escape - escapes];
      *at += 2;
    } else if (**at != '\\') {
      *out++ = *(*at)++;
    } else if (!readCodePoint(at, &out)) {
      return false;
    }
  }
  *out = '\0';
  ++*at;
  return true;
}

static bool readNumbers(char **at, uint64_t numbers[MostDimensions], int *count) {
  *count = 0;
  if (!readMark(at, '['))
    return false;
  if (readMark(at, ']'))
    return true;
  do {
    const char *const start = *at;
    if (*count == MostDimensions)
      return false;
    numbers[(*count)++] = strtoull(start, at, 10);
    if (*at == start)
      return false;
  } while (readMark(at, ','));
  return readMark(at, ']');
}

/// A tensor's entry or the metadata: an object of strings and lists of numbers.
static bool readEntry(char **at, StoredTensor *tensor) {
  *at += strspn(*at, " \t\r\n");
  if (strncmp(*at, "null", 4) == 0) {
    *at += 4;
    return true;
  }
  if (!readMark(at, '{'))
    return false;
  if (readMark(at, '}'))
    return true;
  do {
    const char *key, *text;
    uint64_t numbers[MostDimensions];
    int count;
    if (!readString(at, &key) || !readMark(at, ':'))
      return false;
    const char *const value = *at;
    if (readNumbers(at, numbers, &count)) {
      if (strcmp(key, "shape") == 0)
        tensor->shape = value;
      if (strcmp(key, "data_offsets") == 0 && count == 2)
        tensor->begin = numbers[0], tensor->end = numbers[1];
    } else if (!readString(at, &text)) {
      return false;
    } else if (strcmp(key, "dtype") == 0) {
      tensor->dtype = text;
    }
  } while (readMark(at, ','));
  return readMark(at, '}');
}

static bool readHeader(LowtuneSafetensors *index) {
  char *at = index->header;
  if (!readMark(&at, '{'))
    return false;
  if (readMark(&at, '}'))
    return true;
  do {
    StoredTensor tensor = {0};
    if (!readString(&at, &tensor.name) || !readMark(&at, ':') || !readEntry(&at, &tensor))
      return false;
    if (tensor.dtype && tensor.shape)
      index->tensors[index->count++] = tensor;
  } while (readMark(&at, ','));
  return readMark(&at, '}');
}

static int compareNames(const void *a, const void *b) {
  return strcmp(((const StoredTensor *)a)->name, ((const StoredTensor *)b)->name);
}

static int refuseFile(const char *path, const void *file, size_t bytes) {
  static const char pointer[] = "version https://git-lfs";
  if (bytes >= strlen(pointer) && memcmp(file, pointer, strlen(pointer)) == 0)
    return lowtuneFail(path, "is a Git LFS pointer, not the weights; run `git lfs pull`");
  return lowtuneFail(path, "is not a safetensors file, or its header is damaged; save the weights "
                           "with the safetensors library");
}

int lowtuneIndexSafetensors(const char *path, const void *file, size_t bytes,
                            LowtuneSafetensors **index) {
  uint64_t length = UINT64_MAX;
  if (bytes >= sizeof length)
    memcpy(&length, file, sizeof length);
  if (length > MostHeaderBytes || length > bytes - sizeof length)
    return refuseFile(path, file, bytes);
  const char *const header = (const char *)file + sizeof length;
  const size_t mostTensors = length / strlen("\"dtype\":\"\",\"shape\":[]") + 1;
  LowtuneSafetensors *const made = calloc(1, sizeof *made);
  if (made)
    *made = (LowtuneSafetensors){.path = strdup(path),
                                 .header = strndup(header, length),
                                 .data = header + length,
                                 .dataBytes = bytes - sizeof length - length,
                                 .tensors = calloc(mostTensors, sizeof(StoredTensor))};
  const bool hasRoom = made && made->path && made->header && made->tensors;
  if (!hasRoom || !readHeader(made)) {
    lowtuneFreeSafetensors(made);
    return hasRoom ? refuseFile(path, file, bytes) : lowtuneFail(path, "cannot allocate memory");
  }
  qsort(made->tensors, made->count, sizeof(StoredTensor), compareNames);
  *index = made;
  return 0;
}

void lowtuneFreeSafetensors(LowtuneSafetensors *index) {
  if (!index)
    return;
  free(index->path);
  free(index->header);
  free(index->tensors);
  free(index);
}

enum { MostTypeBytes = 24 * MostDimensions };

static void spellType(const StoredTensor *tensor, char text[MostTypeBytes]) {
  uint64_t sizes[MostDimensions];
  int rank;
  char *shape = (char *)tensor->shape;
  readNumbers(&shape, sizes, &rank);
  int length = snprintf(text, MostTypeBytes, "%.16s[", tensor->dtype);
  for (int d = 0; d < rank; ++d)
    length +=
        snprintf(text + length, MostTypeBytes - length, "%s%" PRIu64, d ? ", " : "", sizes[d]);
  snprintf(text + length, MostTypeBytes - length, "]");
}

int lowtuneFindTensor(const LowtuneSafetensors *index, const char *name, const char *type,
                      int64_t bytes, const void **data) {
  const StoredTensor *const tensor = bsearch(&(StoredTensor){.name = name}, index->tensors,
                                             index->count, sizeof(StoredTensor), compareNames);
  if (!tensor)
    return lowtuneFail(index->path, "lacks the weight '%s', %s", name, type);
  char found[MostTypeBytes];
  spellType(tensor, found);
  if ((found[0] == 'U' ? 'I' : found[0]) != type[0] || strcmp(found + 1, type + 1) != 0)
    return lowtuneFail(index->path, "has the weight '%s' as %s, but the program takes %s", name,
                       found, type);
  if (tensor->end > index->dataBytes || tensor->begin > tensor->end ||
      tensor->end - tensor->begin != (uint64_t)bytes)
    return lowtuneFail(index->path, "is cut short or damaged: it lacks the data of '%s'", name);
  *data = index->data + tensor->begin;
  return 0;
}
