#include "experiments/cpu/Threads.h"

#include "core/Error.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringRef.h"

#include <cblas.h>
#include <dlfcn.h>
#include <sched.h>
#include <set>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <vector>

// Clang's -fopenmp would bring in a second runtime, LLVM's.
extern "C" {
void GOMP_parallel(void (*work)(void *), void *data, unsigned threads, unsigned flags);
void omp_set_num_threads(int);
int omp_get_num_threads();
int omp_get_thread_num();
int omp_get_num_procs();
int omp_get_num_places();
int omp_get_place_num_procs(int place);
void omp_get_place_proc_ids(int place, int *ids);
}

namespace lowtune::suite {
namespace {

/// OpenBLAS goes by the processor's model, and gives narrower kernels to one that it does not know,
/// or where the environment asks for them. Null where its choice stands.
const char *widerBlasCore() {
#ifdef __x86_64__
  const std::set<std::string> avx512{"SkylakeX", "Cooperlake", "SapphireRapids"};
  const std::string core = openblas_get_corename();
  if (__builtin_cpu_supports("avx512vl"))
    return avx512.contains(core) ? nullptr : "SkylakeX";
  if (__builtin_cpu_supports("avx2") && core != "Haswell" && core != "Zen")
    return "Haswell";
#endif
  return nullptr;
}

bool setIfMissing(const char *variable, const char *value) {
  return !std::getenv(variable) && setenv(variable, value, 0) == 0;
}

/// Whether that was a change.
bool setTo(const char *variable, const char *value) {
  return value && llvm::StringRef(std::getenv(variable)) != value &&
         setenv(variable, value, 1) == 0;
}

/// If libgomp has pinned this thread, a new program would inherit that one core.
void unpin() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> ids(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, ids.data());
    for (const int id : ids)
      CPU_SET(id, &cores);
  }
  if (CPU_COUNT(&cores) > 0)
    sched_setaffinity(0, sizeof cores, &cores);
}

} // namespace

void restartWithFairSettings(char **arguments) {
  const bool pinned = setIfMissing("OMP_PROC_BIND", "true");
  const bool widened = setTo("OPENBLAS_CORETYPE", widerBlasCore());
  if (!pinned && !widened)
    return;
  unpin();
  execv("/proc/self/exe", arguments);
  throw std::system_error(errno, std::generic_category(), "cannot start again");
}

int availableCores() { return omp_get_num_procs(); }

void whileUnpinned(const std::function<void()> &work) {
  cpu_set_t pinned;
  if (sched_getaffinity(0, sizeof pinned, &pinned) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot read the thread's cores");
  unpin();
  const auto pinAgain = llvm::scope_exit([&] { sched_setaffinity(0, sizeof pinned, &pinned); });
  work();
}

void waitForIdleThreads() {
  // Linux adds up the time of a thread on another core only at a tick, which may be 10 ms away.
  constexpr std::chrono::milliseconds pause{12};
  constexpr std::clock_t idle = CLOCKS_PER_SEC / 1000;
  for (int attempt = 0; attempt < 80; ++attempt) {
    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(pause);
    if (std::clock() - before < idle)
      return;
  }
}

void useThreads(int threads) {
  if (dlsym(RTLD_DEFAULT, "__kmpc_fork_call"))
    throw InputError(
        "LLVM's libomp was loaded in place of libgomp, which the peers were built for; "
        "take LLVM's folder off LD_LIBRARY_PATH");
  if (threads > 1 && openblas_get_parallel() != OPENBLAS_OPENMP)
    throw InputError(
        "this OpenBLAS does not use OpenMP, so its threads would fight the others'; "
        "install libopenblas-openmp-dev and configure a new build, or use --threads 1");
  openblas_set_num_threads(threads);
  omp_set_num_threads(threads);
}

void splitAmong(int threads, std::int64_t extent,
                const std::function<void(std::int64_t, std::int64_t)> &work) {
  if (threads == 1)
    return work(0, extent);
  auto part = [&] {
    const int thread = omp_get_thread_num(), team = omp_get_num_threads();
    const std::int64_t begin = extent * thread / team;
    work(begin, extent * (thread + 1) / team - begin);
  };
  GOMP_parallel([](void *data) { (*static_cast<decltype(part) *>(data))(); }, &part, threads, 0);
}

} // namespace lowtune::suite
