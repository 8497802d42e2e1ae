#include "runtime/library/Weights.h"

#include <pthread.h>

/// Busy callers must not keep a replacement waiting for ever.
static pthread_rwlock_t weightsLock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;

/// A child of fork() lacks the threads that held it.
static void renewWeightsLock(void) {
  weightsLock = (pthread_rwlock_t)PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
}

__attribute__((constructor)) static void guardWeights(void) {
  pthread_atfork(NULL, NULL, renewWeightsLock);
}

void lowtuneHoldWeights(void) { pthread_rwlock_rdlock(&weightsLock); }
void lowtuneReleaseWeights(void) { pthread_rwlock_unlock(&weightsLock); }

void lowtuneReplaceWeights(LowtuneWeights *weights, const LowtuneSafetensors *file) {
  pthread_rwlock_wrlock(&weightsLock);
  ++weights->version;
  __atomic_store_n(&weights->file, file, __ATOMIC_RELEASE);
  pthread_rwlock_unlock(&weightsLock);
}
