#include "experiments/gpu/Timeline.h"

#include "core/Error.h"
#include "experiments/gpu/Bind.h"
#include "measure/cuda/Cupti.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <utility>

namespace lowtune::suite {
namespace {

using namespace cuda;

struct Recorder {
#define LOWTUNE_MEMBER(member, symbol, ...) int (*member)(__VA_ARGS__) = nullptr;
  LOWTUNE_CUPTI_CALLS(LOWTUNE_MEMBER)
#undef LOWTUNE_MEMBER

  /// Guards `intervals`. It is never held during a call to CUPTI, which may be waiting for its own
  /// thread to deliver a buffer.
  std::mutex lock;
  std::vector<Interval> intervals;
};

/// Never destroyed: CUPTI may deliver a buffer while the process exits.
Recorder &recorder() {
  static auto *const state = new Recorder;
  return *state;
}

void check(int result, const char *call) {
  if (result != 0)
    throw std::runtime_error(
        concat(call, " failed with CUPTI error ", result,
               result == cuptiMultipleSubscribers ? "; stop the profiler" : ""));
}

void requestBuffer(std::uint8_t **buffer, std::size_t *size, std::size_t *maxRecords) {
  *size = 1 << 20;
  *buffer = new std::uint8_t[*size];
  *maxRecords = 0;
}

void completeBuffer(void *, std::uint32_t, std::uint8_t *buffer, std::size_t,
                    std::size_t validSize) {
  KernelActivity *record = nullptr;
  while (validSize > 0 && recorder().nextRecord(buffer, validSize, &record) == 0) {
    const std::scoped_lock guard(recorder().lock);
    if (record->kind == activityConcurrentKernel || record->kind == activityMemcpy)
      recorder().intervals.push_back({record->start, record->end});
  }
  delete[] buffer;
}

/// Returns how many records there are now.
std::size_t flush(unsigned flags) {
  check(recorder().flushAll(flags), "cuptiActivityFlushAll");
  const std::scoped_lock guard(recorder().lock);
  return recorder().intervals.size();
}

} // namespace

void startTimeline(int driverVersion) {
  const std::string path = findCupti(driverVersion);
  void *library = path.empty() ? nullptr : dlopen(path.c_str(), RTLD_NOW);
  if (!library)
    throw std::runtime_error(concat("no CUPTI of CUDA ", driverVersion / 1000,
                                    " or earlier was found; set CUDA_HOME to a toolkit"));
  Recorder &api = recorder();
#define LOWTUNE_BIND(member, symbol, ...) bindSymbol(api.member, library, #symbol);
  LOWTUNE_CUPTI_CALLS(LOWTUNE_BIND)
#undef LOWTUNE_BIND
  void *subscriber = nullptr;
  const ApiCallback ignore = [](void *, int, std::uint32_t, const void *) {};
  check(api.subscribe(&subscriber, ignore, nullptr), "cuptiSubscribe");
  check(api.registerCallbacks(requestBuffer, completeBuffer), "cuptiActivityRegisterCallbacks");
  for (const int kind : {activityMemcpy, activityConcurrentKernel})
    check(api.enable(kind), "cuptiActivityEnable");
}

std::vector<Interval> takeTimeline(std::size_t expected) {
  // A plain flush withholds records whose times have not come yet; a forced one gives them without.
  for (int attempt = 0; flush(0) < expected && attempt < 100; ++attempt)
    std::this_thread::sleep_for(std::chrono::microseconds(10));
  flush(flushForced);
  const std::scoped_lock guard(recorder().lock);
  std::ranges::sort(recorder().intervals, {}, &Interval::start);
  return std::exchange(recorder().intervals, {});
}

} // namespace lowtune::suite
