#include "runtime/library/WeightsFile.h"

#include "runtime/Status.h"
#include "runtime/library/Checks.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
  void *start;
  size_t bytes;
  LowtuneSafetensors *index;
} MappedWeights;

static pthread_mutex_t loading = PTHREAD_MUTEX_INITIALIZER;
static MappedWeights mappedWeights;
static char libraryFolder[PATH_MAX];

static void renewLoading(void) { loading = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER; }

/// As the library is loaded, before its host can change folders.
__attribute__((constructor)) static void findLibraryFolder(void) {
  Dl_info self;
  if (dladdr(libraryFolder, &self) && realpath(self.dli_fname, libraryFolder))
    *strrchr(libraryFolder, '/') = '\0';
  pthread_atfork(NULL, NULL, renewLoading);
}

static int mapFile(const char *function, const char *path, MappedWeights *file) {
  struct stat status;
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  void *start = MAP_FAILED;
  if (descriptor >= 0 && fstat(descriptor, &status) == 0)
    start = status.st_size == 0 ? NULL
                                : mmap(NULL, status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int cause = errno;
  if (descriptor >= 0)
    close(descriptor);
  if (start == MAP_FAILED)
    return lowtuneFail(function, "cannot map its weights from %s: %s", path, strerror(cause));
  *file = (MappedWeights){.start = start, .bytes = status.st_size};
  return 0;
}

static void unmapFile(MappedWeights file) {
  lowtuneFreeSafetensors(file.index);
  if (file.start)
    munmap(file.start, file.bytes);
}

/// `loading` is held.
static int swapFile(const LowtuneWeightsFile *library, const char *path) {
  MappedWeights next = {0};
  LOWTUNE_TRY(mapFile(library->function, path, &next));
  int status = lowtuneIndexSafetensors(path, next.start, next.bytes, &next.index);
  for (int i = 0; i < library->programCount && status == 0; ++i)
    status = lowtuneCheckWeights(library->programs[i], next.index);
  if (status != 0) {
    unmapFile(next);
    return status;
  }
  lowtuneReplaceWeights(library->weights, next.index);
  const MappedWeights last = mappedWeights;
  mappedWeights = next;
  unmapFile(last);
  return 0;
}

int lowtuneLoadWeights(const LowtuneWeightsFile *library, const char *path) {
  LOWTUNE_TRY(lowtuneCheckPointer(library->function, "the path of the weights", path, 1));
  pthread_mutex_lock(&loading);
  const int status = swapFile(library, path);
  pthread_mutex_unlock(&loading);
  return status;
}

__attribute__((noinline)) static int loadOwnWeights(const LowtuneWeightsFile *library) {
  char path[PATH_MAX + NAME_MAX + 1];
  snprintf(path, sizeof path, "%s/%s", libraryFolder, library->fileName);
  pthread_mutex_lock(&loading);
  const int status = lowtuneHasWeights(library->weights) ? 0 : swapFile(library, path);
  pthread_mutex_unlock(&loading);
  return status;
}

int lowtuneRequireWeights(const LowtuneWeightsFile *library) {
  return lowtuneHasWeights(library->weights) ? 0 : loadOwnWeights(library);
}
