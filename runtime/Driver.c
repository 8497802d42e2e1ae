#include "runtime/Driver.h"

#include <dlfcn.h>

#define LOWTUNE_SPELL(member, symbol, ...) .member = #symbol,
const CudaSymbols lowtuneCudaSymbols = {LOWTUNE_CUDA_CALLS(LOWTUNE_SPELL)};
#undef LOWTUNE_SPELL

static void *findSymbol(void *library, const char *symbol, const char **firstMissing) {
  void *const address = dlsym(library, symbol);
  if (!address && !*firstMissing)
    *firstMissing = symbol;
  return address;
}

const char *lowtuneBindDriver(CudaDriver *driver, void *library) {
  const char *missing = NULL;
#define LOWTUNE_BIND(member, symbol, ...)                                                          \
  driver->member = (CudaResult (*)(__VA_ARGS__))findSymbol(library, #symbol, &missing);
  LOWTUNE_CUDA_CALLS(LOWTUNE_BIND)
#undef LOWTUNE_BIND
  return missing;
}

const char *lowtuneResultName(const CudaDriver *driver, CudaResult result) {
  const char *name = NULL;
  driver->getErrorName(result, &name);
  return name ? name : "CUDA error";
}

bool lowtuneIsUnfit(CudaResult result) {
  return result == CudaInvalidImage || result == CudaNoBinaryForGpu ||
         result == CudaUnsupportedPtxVersion;
}
