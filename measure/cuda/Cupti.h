// Collects the start and end of each kernel from CUPTI's activity records.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace lowtune::cuda {

/// Serial records time a kernel from outside, and are invalid for the kernels of a graph.
/// Concurrent ones come from code that CUPTI adds to the kernel.
inline constexpr int activitySerialKernel = 3, activityConcurrentKernel = 10;
inline constexpr unsigned flushForced = 1;
inline constexpr int cuptiMultipleSubscribers = 39;

/// What CUpti_ActivityKernel3 to 11 have in common. Real records are longer, by version.
struct KernelActivity {
  int kind;
  std::uint32_t unused[3];
  std::uint64_t start, end; ///< Nanoseconds; both 0 where CUPTI could not time the kernel.
  std::uint64_t alsoUnused[9];
  const char *name;
};

using RequestBuffer = void (*)(std::uint8_t **buffer, std::size_t *size, std::size_t *maxRecords);
using CompleteBuffer = void (*)(void *context, std::uint32_t stream, std::uint8_t *buffer,
                                std::size_t size, std::size_t validSize);
using ApiCallback = void (*)(void *user, int domain, std::uint32_t id, const void *data);

// X(member, symbol, parameters). Each returns 0 for success.
#define LOWTUNE_CUPTI_CALLS(X)                                                                     \
  X(subscribe, cuptiSubscribe, void **, ApiCallback, void *)                                       \
  X(unsubscribe, cuptiUnsubscribe, void *)                                                         \
  X(registerCallbacks, cuptiActivityRegisterCallbacks, RequestBuffer, CompleteBuffer)              \
  X(enable, cuptiActivityEnable, int)                                                              \
  X(disable, cuptiActivityDisable, int)                                                            \
  X(flushAll, cuptiActivityFlushAll, std::uint32_t)                                                \
  X(nextRecord, cuptiActivityGetNextRecord, std::uint8_t *, std::size_t, KernelActivity **)        \
  X(droppedRecords, cuptiActivityGetNumDroppedRecords, void *, std::uint32_t, std::size_t *)

struct KernelRecord {
  std::string name;
  std::uint64_t start = 0, end = 0;
};

struct Trace {
  std::vector<KernelRecord> kernels; ///< In no particular order.
  std::size_t dropped = 0;
};

/// The CUPTI that suits a driver of this version, as dlopen gives it; null if there is none.
void *openCupti(int driverVersion);
/// Its path; empty if there is none.
std::string findCupti(int driverVersion);

/// Records that kind of activity, and no other, from now on. Throws std::runtime_error, saying why
/// CUPTI cannot be had.
void startTracing(int driverVersion, int kind);
/// Some releases deadlock on this for the concurrent kind, so it is not for tidying up.
void stopTracing();

/// Forgets the kernels that ran so far. The GPU must be idle.
void beginTrace();
/// The kernels since beginTrace, of which there should be `expected`. The GPU must be idle.
Trace endTrace(std::size_t expected);

} // namespace lowtune::cuda
