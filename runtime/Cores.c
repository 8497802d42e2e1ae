#include "runtime/Cores.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

/// Python's packages carry copies under names such as libgomp-a34b3233.so.1. Of several, the first
/// to be loaded saw all the cores.
static int findOpenMp(struct dl_phdr_info *object, size_t size, void *path) {
  (void)size;
  if (!strstr(object->dlpi_name, "/libgomp"))
    return 0;
  *(const char **)path = object->dlpi_name;
  return 1;
}

static void addPlaces(cpu_set_t *cores, void *openMp) {
  int (*const places)(void) = (int (*)(void))dlsym(openMp, "omp_get_num_places");
  int (*const sizeOf)(int) = (int (*)(int))dlsym(openMp, "omp_get_place_num_procs");
  void (*const list)(int, int *) = (void (*)(int, int *))dlsym(openMp, "omp_get_place_proc_ids");
  for (int place = 0; places && sizeOf && list && place < places(); ++place) {
    const int size = sizeOf(place);
    int ids[size + 1]; // C has no empty arrays.
    list(place, ids);
    for (int i = 0; i < size; ++i)
      CPU_SET(ids[i], cores);
  }
}

cpu_set_t lowtuneUsableCores(int wanted) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  if (sched_getaffinity(0, sizeof cores, &cores) != 0 || CPU_COUNT(&cores) >= wanted)
    return cores;
  // Under one of these, libgomp binds the main thread to one core as soon as it is loaded.
  const char *path = NULL;
  if (getenv("OMP_PROC_BIND") || getenv("OMP_PLACES") || getenv("GOMP_CPU_AFFINITY"))
    dl_iterate_phdr(findOpenMp, (void *)&path);
  void *const openMp = path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
  if (openMp) {
    addPlaces(&cores, openMp);
    dlclose(openMp);
  }
  return cores;
}

cpu_set_t lowtuneCoresOfHelper(const cpu_set_t *usable, int members, int callerCore, int helper) {
  int callerRank = 0;
  for (int core = 0; core < callerCore; ++core)
    callerRank += CPU_ISSET(core, usable) != 0;
  const int hand = helper == callerRank % members ? 0 : helper;
  cpu_set_t own;
  CPU_ZERO(&own);
  for (int core = 0, rank = 0, count = CPU_COUNT(usable); rank < count; ++core)
    if (CPU_ISSET(core, usable) && rank++ % members == hand)
      CPU_SET(core, &own);
  return own;
}
