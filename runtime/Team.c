#include "runtime/Team.h"

#include "runtime/Cores.h"

#include <linux/futex.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
  BusyNanos = 50 * 1000,         ///< So long a waiting thread keeps its core,
  AwakeNanos = 2 * 1000 * 1000,  ///< and so long it stays awake.
  PlaceNanos = 50 * 1000 * 1000, ///< A change of the caller's affinity is noticed within this.
};

/// Bits, so that a thread can wait for one of several.
typedef enum { Idle = 1, Posted = 2, Claimed = 4, Dismissed = 8 } Mailbox;

/// The shares `first`, `first + step` and so on.
typedef struct {
  LowtuneCpuKernel kernel;
  void *const *buffers;
  const int64_t *counters;
  int32_t first, step;
  uint32_t floatModes;
} Job;

/// All that a launch touches lies in one cache line. Processors fetch those in pairs.
struct LowtuneHelper {
  _Alignas(128) uint32_t mailbox;
  uint32_t isAsleep, isCallerAsleep;
  Job job; ///< The helper reads it only once it has claimed it.
  _Alignas(128) pthread_t thread;
  cpu_set_t cores;
};

static int64_t nanosOn(clockid_t clock) {
  struct timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000 + time.tv_nsec;
}

static bool holds(const LowtuneHelper *helper, int states) {
  return __atomic_load_n(&helper->mailbox, __ATOMIC_SEQ_CST) & states;
}

/// Whether the mailbox came to hold one of the states before it was time to sleep.
static bool spinUntil(const LowtuneHelper *helper, int states) {
  for (int64_t start = 0;;) {
    for (int i = 0; i < 32; ++i) {
      if (holds(helper, states))
        return true;
      __builtin_ia32_pause();
    }
    const int64_t now = nanosOn(CLOCK_MONOTONIC);
    start = start ? start : now;
    if (now - start > AwakeNanos)
      return false;
    if (now - start > BusyNanos)
      sched_yield();
  }
}

/// The futex is the sleeper's flag, not the mailbox, which a job that is taken back leaves as it
/// was.
static void waitUntil(const LowtuneHelper *helper, int states, uint32_t *isAsleep) {
  while (!spinUntil(helper, states)) {
    __atomic_store_n(isAsleep, 1, __ATOMIC_SEQ_CST);
    if (!holds(helper, states))
      syscall(SYS_futex, isAsleep, FUTEX_WAIT_PRIVATE, 1, NULL);
    __atomic_store_n(isAsleep, 0, __ATOMIC_RELAXED);
  }
}

static void wakeUp(uint32_t *isAsleep) {
  if (__atomic_load_n(isAsleep, __ATOMIC_SEQ_CST) &&
      __atomic_exchange_n(isAsleep, 0, __ATOMIC_SEQ_CST))
    syscall(SYS_futex, isAsleep, FUTEX_WAKE_PRIVATE, 1);
}

static bool takeJob(LowtuneHelper *helper, Mailbox then) {
  uint32_t posted = Posted;
  return __atomic_compare_exchange_n(&helper->mailbox, &posted, then, false, __ATOMIC_ACQUIRE,
                                     __ATOMIC_RELAXED);
}

static void runJob(const Job *job) {
  const Job own = *job;
  for (int share = own.first; share < own.kernel.shares; share += own.step)
    own.kernel.function(own.buffers, own.counters, share);
}

/// Rounding and the flushing of subnormal numbers, without the flags that arithmetic raises.
static uint32_t floatModes(void) { return __builtin_ia32_stmxcsr() & ~0x3fU; }

static void *help(void *self) {
  LowtuneHelper *const helper = self;
  for (;;) {
    __atomic_store_n(&helper->mailbox, Idle, __ATOMIC_SEQ_CST);
    wakeUp(&helper->isCallerAsleep);
    do {
      waitUntil(helper, Posted | Dismissed, &helper->isAsleep);
      if (holds(helper, Dismissed))
        return NULL;
    } while (!takeJob(helper, Claimed));
    if (floatModes() != helper->job.floatModes)
      __builtin_ia32_ldmxcsr(helper->job.floatModes);
    runJob(&helper->job);
  }
}

/// The application's signals are left to its own threads.
static bool startThread(LowtuneHelper *helper, size_t stackBytes) {
  pthread_attr_t attributes;
  size_t usualBytes;
  pthread_attr_init(&attributes);
  pthread_attr_getstacksize(&attributes, &usualBytes);
  pthread_attr_setstacksize(&attributes, usualBytes + stackBytes);
  sigset_t blocked, before;
  sigfillset(&blocked);
  for (const int *fault = (const int[]){SIGSEGV, SIGBUS, SIGFPE, SIGILL, 0}; *fault; ++fault)
    sigdelset(&blocked, *fault);
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  const bool started = pthread_create(&helper->thread, &attributes, help, helper) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  if (started)
    pthread_setname_np(helper->thread, "lowtune");
  return started;
}

static bool addHelper(LowtuneTeam *team) {
  LowtuneHelper **const helpers =
      (LowtuneHelper **)realloc((void *)team->helpers, (team->helperCount + 1) * sizeof *helpers);
  if (!helpers)
    return false;
  team->helpers = helpers;
  LowtuneHelper *const helper = aligned_alloc(_Alignof(LowtuneHelper), sizeof *helper);
  if (!helper)
    return false;
  *helper = (LowtuneHelper){.mailbox = Claimed};
  if (!startThread(helper, team->stackBytes)) {
    free(helper);
    return false;
  }
  helpers[team->helperCount++] = helper;
  return true;
}

/// Starts the helpers that are missing, and gives each its cores.
__attribute__((noinline)) static void placeHelpers(LowtuneTeam *team) {
  const cpu_set_t usable = lowtuneUsableCores(team->threads);
  const int cores = CPU_COUNT(&usable);
  const int wanted = cores > 0 && cores < team->threads ? cores : team->threads;
  while (team->helperCount + 1 < wanted && addHelper(team)) {
  }
  team->members = team->helperCount < wanted ? team->helperCount + 1 : wanted;
  team->callerCore = sched_getcpu();
  team->placedAt = nanosOn(CLOCK_MONOTONIC_COARSE);
  for (int member = 1; member < team->members && cores > 0; ++member) {
    LowtuneHelper *const helper = team->helpers[member - 1];
    const cpu_set_t own = lowtuneCoresOfHelper(&usable, team->members, team->callerCore, member);
    if (!CPU_EQUAL(&own, &helper->cores))
      pthread_setaffinity_np(helper->thread, sizeof own, &own);
    helper->cores = own;
  }
  for (int i = 0; i < team->helperCount; ++i)
    waitUntil(team->helpers[i], Idle, &team->helpers[i]->isCallerAsleep);
}

void lowtuneFitTeam(LowtuneTeam *team, int threads, size_t stackBytes) {
  const bool grows = threads > team->threads || stackBytes > team->stackBytes;
  const int most = threads > team->threads ? threads : team->threads;
  if (stackBytes > team->stackBytes) {
    lowtuneEndTeam(team);
    team->stackBytes = 2 * stackBytes; // So that the next library seldom needs new threads.
  }
  team->threads = most;
  if (grows || nanosOn(CLOCK_MONOTONIC_COARSE) - team->placedAt > PlaceNanos)
    placeHelpers(team);
}

__attribute__((noinline)) void lowtuneRunShares(LowtuneTeam *team, LowtuneCpuKernel kernel,
                                                void *const *buffers, const int64_t *counters) {
  if (sched_getcpu() != team->callerCore)
    placeHelpers(team);
  const int members = kernel.shares < team->members ? kernel.shares : team->members;
  LowtuneHelper *const *const helpers = team->helpers;
  Job job = {kernel, buffers, counters, .step = members, .floatModes = floatModes()};
  for (job.first = 1; job.first < members; ++job.first) {
    helpers[job.first - 1]->job = job;
    __atomic_store_n(&helpers[job.first - 1]->mailbox, Posted, __ATOMIC_RELEASE);
  }
  // Either a helper sees its job before it sleeps, or this thread sees its flag.
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  for (int i = 0; i < members - 1; ++i)
    wakeUp(&helpers[i]->isAsleep);

  job.first = 0;
  runJob(&job);
  for (int i = members - 1; i-- > 0;) // Those that were woken last are the least likely to start.
    if (holds(helpers[i], Posted) && takeJob(helpers[i], Idle))
      runJob(&helpers[i]->job);
  for (int i = 0; i < members - 1; ++i)
    waitUntil(helpers[i], Idle, &helpers[i]->isCallerAsleep);
}

__attribute__((noinline)) void lowtuneEndTeam(LowtuneTeam *team) {
  for (int i = 0; i < team->helperCount; ++i) {
    __atomic_store_n(&team->helpers[i]->mailbox, Dismissed, __ATOMIC_SEQ_CST);
    wakeUp(&team->helpers[i]->isAsleep);
  }
  for (int i = 0; i < team->helperCount; ++i) {
    pthread_join(team->helpers[i]->thread, NULL);
    free(team->helpers[i]);
  }
  free((void *)team->helpers);
  *team = (LowtuneTeam){0};
}
