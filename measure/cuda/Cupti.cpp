#include "measure/cuda/Cupti.h"

#include "core/Error.h"
#include "core/codegen/Toolkit.h"
#include "measure/cuda/Driver.h"

#include <dlfcn.h>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace lowtune::cuda {
namespace {

struct Cupti {
#define LOWTUNE_MEMBER(member, symbol, ...) int (*member)(__VA_ARGS__) = nullptr;
  LOWTUNE_CUPTI_CALLS(LOWTUNE_MEMBER)
#undef LOWTUNE_MEMBER

  void *subscriber = nullptr;
  std::optional<int> tracedKind;
  /// Guards the members below. It is never held during a call to CUPTI, which may be waiting
  /// for its own thread to deliver a buffer.
  std::mutex lock;
  bool collecting = false;
  std::vector<KernelRecord> records;
  std::vector<std::uint8_t *> idleBuffers;
};

/// Never destroyed: CUPTI may deliver a buffer while the process exits.
Cupti &cupti() {
  static auto *const state = new Cupti;
  return *state;
}

template <typename Function>
void bind(Function &function, void *library, const char *symbol) {
  function = reinterpret_cast<Function>(dlsym(library, symbol));
  if (!function)
    throw std::runtime_error(concat("CUPTI lacks ", symbol));
}

void check(int result, const char *call) {
  if (result == cuptiMultipleSubscribers)
    throw std::runtime_error("a profiler or debugger is already using CUPTI");
  if (result != 0)
    throw std::runtime_error(concat(call, " failed with CUPTI error ", result));
}

/// This runs inside a sample's first launch, and CUPTI then clears the buffer. So buffers are
/// small, and are used again, which spares that launch the page faults.
void requestBuffer(std::uint8_t **buffer, std::size_t *size, std::size_t *maxRecords) {
  *size = 256 << 10;
  *maxRecords = 0;
  const std::scoped_lock guard(cupti().lock);
  std::vector<std::uint8_t *> &idle = cupti().idleBuffers;
  if (idle.empty())
    idle.push_back(new std::uint8_t[*size]);
  *buffer = idle.back();
  idle.pop_back();
}

void completeBuffer(void *, std::uint32_t, std::uint8_t *buffer, std::size_t,
                    std::size_t validSize) {
  KernelActivity *record = nullptr;
  while (validSize > 0 && cupti().nextRecord(buffer, validSize, &record) == 0) {
    const std::scoped_lock guard(cupti().lock);
    if (cupti().collecting &&
        (record->kind == activitySerialKernel || record->kind == activityConcurrentKernel))
      cupti().records.push_back({record->name ? record->name : "", record->start, record->end});
  }
  const std::scoped_lock guard(cupti().lock);
  if (buffer)
    cupti().idleBuffers.push_back(buffer);
}

std::size_t recordCount() {
  const std::scoped_lock guard(cupti().lock);
  return cupti().records.size();
}

/// Reading the count resets it.
std::size_t takeDropped() {
  std::size_t dropped = 0;
  check(cupti().droppedRecords(nullptr, 0, &dropped), "cuptiActivityGetNumDroppedRecords");
  return dropped;
}

void flush(unsigned flags) { check(cupti().flushAll(flags), "cuptiActivityFlushAll"); }

} // namespace

/// A CUPTI newer than the driver does not start; an older one does.
void *openCupti(int driverVersion) {
  for (int major = std::min(driverVersion / 1000, 13); major >= 12; --major) {
    const std::string name = concat("libcupti.so.", major);
    if (void *library = dlopen(name.c_str(), RTLD_NOW))
      return library;
    for (const std::filesystem::path &path : toolkit().cupti)
      if (void *library = path.filename() == name ? dlopen(path.c_str(), RTLD_NOW) : nullptr)
        return library;
  }
  return nullptr;
}

std::string findCupti(int driverVersion) {
  void *library = openCupti(driverVersion);
  return library ? libraryOf(dlsym(library, "cuptiSubscribe")) : "";
}

void startTracing(int driverVersion, int kind) {
  Cupti &api = cupti();
  if (api.tracedKind == kind)
    return;
  stopTracing();
  void *library = openCupti(driverVersion);
  if (!library)
    throw std::runtime_error(concat("no CUPTI of CUDA ", driverVersion / 1000,
                                    " or earlier was found; set CUDA_HOME to a toolkit"));
#define LOWTUNE_BIND(member, symbol, ...) bind(api.member, library, #symbol);
  LOWTUNE_CUPTI_CALLS(LOWTUNE_BIND)
#undef LOWTUNE_BIND

  // No callback is enabled. Subscribing is how CUPTI tells that another tool has it.
  const ApiCallback ignore = [](void *, int, std::uint32_t, const void *) {};
  check(api.subscribe(&api.subscriber, ignore, nullptr), "cuptiSubscribe");
  try {
    check(api.registerCallbacks(requestBuffer, completeBuffer), "cuptiActivityRegisterCallbacks");
    check(api.enable(kind), "cuptiActivityEnable");
  } catch (const std::runtime_error &) {
    api.unsubscribe(api.subscriber);
    throw;
  }
  api.tracedKind = kind;
}

void stopTracing() {
  Cupti &api = cupti();
  if (!api.tracedKind)
    return;
  check(api.disable(*api.tracedKind), "cuptiActivityDisable");
  api.tracedKind.reset();
  api.unsubscribe(api.subscriber);
}

void beginTrace() {
  flush(flushForced);
  takeDropped();
  const std::scoped_lock guard(cupti().lock);
  cupti().records.clear();
  cupti().collecting = true;
}

Trace endTrace(std::size_t expected) {
  // A plain flush withholds a buffer whose times have not come from the device yet, and a forced
  // one hands it over without them.
  flush(0);
  for (int attempt = 0; attempt < 100 && recordCount() < expected; ++attempt) {
    std::this_thread::sleep_for(std::chrono::microseconds(10));
    flush(0);
  }
  flush(flushForced);
  const std::size_t dropped = takeDropped();
  const std::scoped_lock guard(cupti().lock);
  cupti().collecting = false;
  return {.kernels = std::exchange(cupti().records, {}), .dropped = dropped};
}

} // namespace lowtune::cuda
