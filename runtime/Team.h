// The threads that run the shares of a kernel: the caller, and helpers that are kept between calls.
//
// Each helper has a mailbox. The caller posts a job to each, runs its own share, and then takes
// back every job that no helper has claimed yet:
//
//   caller     post 1, post 2, share 0 ...... take back 2, share 2 ...... wait for 1
//   helper 1          claim 1, share 1 ..................................... done
//   helper 2   (asleep, or its core is busy)
//
// So a caller never waits for a thread that has not begun, and on a busy machine a kernel takes
// about as long as on one thread. An idle helper spins for 2 ms, giving way to other threads, and
// then sleeps.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*LowtuneShareFunction)(void *const *buffers, const int64_t *counters, int64_t share);

/// The function is called once with each share from 0, in any order or at once.
typedef struct {
  LowtuneShareFunction function;
  int32_t shares;
} LowtuneCpuKernel;

typedef struct LowtuneHelper LowtuneHelper;

/// It starts as zeros, and serves one caller at a time. It only grows.
typedef struct {
  LowtuneHelper **helpers;
  int helperCount;
  int threads;       ///< The most that were asked for.
  size_t stackBytes; ///< The most that kernels were said to need.
  int members;       ///< The threads in use, with the caller.
  int callerCore;    ///< As it was when the helpers were placed.
  int64_t placedAt;
} LowtuneTeam;

/// Call it before each run of a plan. It starts the helpers that are missing, as far as the caller
/// has cores for them and the system gives threads.
void lowtuneFitTeam(LowtuneTeam *team, int threads, size_t stackBytes);

/// Returns when all shares are done. They run with the caller's floating-point modes.
void lowtuneRunShares(LowtuneTeam *team, LowtuneCpuKernel kernel, void *const *buffers,
                      const int64_t *counters);

/// Ends the helpers, and leaves the team as it started.
void lowtuneEndTeam(LowtuneTeam *team);

#ifdef __cplusplus
}
#endif
