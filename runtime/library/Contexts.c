#include "runtime/library/Contexts.h"

#include <dlfcn.h>

enum { MostGpus = 256 };

CudaDriver lowtuneDriver;
/// Guards the next two, and `lowtuneDriver` until it is open.
static pthread_mutex_t driverLock = PTHREAD_MUTEX_INITIALIZER;
static bool isDriverOpen;
/// Each is retained once, and for good.
static CudaHandle primaryContexts[MostGpus];

/// The driver's threads and its hold on the GPU do not pass to a child of fork(), and a lock may
/// have been held by a thread that is gone. So where the parent had called, the child takes no
/// lock.
static bool wasCalled, wasCalledInParent;

static void enterChild(void) { wasCalledInParent = wasCalled; }
__attribute__((constructor)) static void watchForks(void) {
  pthread_atfork(NULL, NULL, enterChild);
}

static const char forkAdvice[] =
    "CUDA cannot be used in a child of fork() once the parent has used "
    "it; fork before that, or start a new program, as Python's "
    "multiprocessing does with the start method 'spawn'";

int lowtuneCheckCuda(const LowtuneGpuProgram *program, const char *call, CudaResult result) {
  if (result == CudaSuccess)
    return 0;
  const char *const name = lowtuneResultName(&lowtuneDriver, result);
  if (lowtuneIsUnfit(result) || result == CudaInvalidPtx)
    return lowtuneFail(program->name,
                       "%s failed with %s (%d); this library was built for %s, and needs such a "
                       "GPU or a later one, and a driver that knows it",
                       call, name, result, program->target);
  if (result == CudaNotInitialized)
    return lowtuneFail(program->name, "%s failed with %s (%d); %s", call, name, result, forkAdvice);
  const bool lacksGpu = result == CudaStubLibrary || result == CudaNoDevice;
  return lowtuneFail(program->name, "%s failed with %s (%d)%s", call, name, result,
                     lacksGpu ? "; this library needs an NVIDIA GPU" : "");
}

static int loadDriver(const LowtuneGpuProgram *program) {
  void *const library = dlopen("libcuda.so.1", RTLD_NOW);
  if (!library)
    return lowtuneFail(program->name, "this library needs an NVIDIA GPU and its driver (%s)",
                       dlerror());
  const char *const missing = lowtuneBindDriver(&lowtuneDriver, library);
  if (missing)
    return lowtuneFail(program->name, "the NVIDIA driver lacks %s; update it", missing);
  return LOWTUNE_CUDA(program, init, 0);
}

static int openDriver(const LowtuneGpuProgram *program) {
  if (wasCalledInParent)
    return lowtuneFail(program->name, "%s", forkAdvice);
  __atomic_store_n(&wasCalled, true, __ATOMIC_RELAXED);
  pthread_mutex_lock(&driverLock);
  const int status = isDriverOpen ? 0 : loadDriver(program);
  isDriverOpen = status == 0;
  pthread_mutex_unlock(&driverLock);
  return status;
}

static int retainPrimaryContext(const LowtuneGpuProgram *program, int ordinal) {
  int gpu;
  CudaHandle context;
  LOWTUNE_TRY(LOWTUNE_CUDA(program, deviceGet, &gpu, ordinal));
  LOWTUNE_TRY(LOWTUNE_CUDA(program, primaryCtxRetain, &context, gpu));
  primaryContexts[ordinal] = context;
  return 0;
}

static int findPrimaryContext(const LowtuneGpuProgram *program, int ordinal, CudaHandle *context) {
  if (ordinal < 0 || ordinal >= MostGpus)
    return lowtuneFail(program->name, "cannot use GPU %d", ordinal);
  pthread_mutex_lock(&driverLock);
  const int status = primaryContexts[ordinal] ? 0 : retainPrimaryContext(program, ordinal);
  *context = primaryContexts[ordinal];
  pthread_mutex_unlock(&driverLock);
  return status;
}

int lowtuneFindHostContext(const LowtuneGpuProgram *program, CudaHandle *context) {
  LOWTUNE_TRY(openDriver(program));
  return findPrimaryContext(program, 0, context);
}

int lowtuneFindStreamContext(const LowtuneGpuProgram *program, CudaHandle stream, const void *data,
                             CudaHandle *context) {
  LOWTUNE_TRY(openDriver(program));
  if ((uintptr_t)stream > CudaLastDefaultStream)
    return LOWTUNE_CUDA(program, streamGetCtx, stream, context);
  LOWTUNE_TRY(LOWTUNE_CUDA(program, ctxGetCurrent, context));
  if (*context && !program->followsData)
    return 0;
  int ordinal = 0, holder, current;
  if (!data || lowtuneDriver.pointerGetAttribute(&ordinal, CudaPointerDeviceOrdinal,
                                                 (uintptr_t)data) != CudaSuccess)
    return *context ? 0 : findPrimaryContext(program, 0, context);
  if (*context) {
    LOWTUNE_TRY(LOWTUNE_CUDA(program, deviceGet, &holder, ordinal));
    LOWTUNE_TRY(LOWTUNE_CUDA(program, ctxGetDevice, &current));
    if (current == holder)
      return 0;
  }
  return findPrimaryContext(program, ordinal, context);
}
