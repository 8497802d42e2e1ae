#include "measure/OpenMpThreads.h"

#include "runtime/Cores.h"

#include "llvm/Support/DynamicLibrary.h"

namespace lowtune {
namespace {

template <typename Function>
Function *loaded(const char *name) {
  return reinterpret_cast<Function *>(llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(name));
}

struct Team {
  cpu_set_t usable;
  int members, callerCore;
};

void takeOwnCores(void *shared) {
  const Team &team = *static_cast<Team *>(shared);
  if (const int member = loaded<int()>("omp_get_thread_num")()) {
    const cpu_set_t own = lowtuneCoresOfHelper(&team.usable, team.members, team.callerCore, member);
    sched_setaffinity(0, sizeof own, &own);
  }
}

} // namespace

void settleOpenMpThreads(int threads) {
  // Idle threads would spin for 200 ms, on the cores that compile next.
  constexpr int milliseconds = 2;
  loaded<void(int)>("kmp_set_blocktime")(milliseconds);
  Team team{lowtuneUsableCores(threads), threads, sched_getcpu()};
  if (CPU_COUNT(&team.usable) >= threads)
    loaded<void(void (*)(void *), void *, unsigned, unsigned)>("GOMP_parallel")(takeOwnCores, &team,
                                                                                threads, 0);
}

} // namespace lowtune
