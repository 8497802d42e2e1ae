// A libcupti.so.13 for the fake driver. It delivers records in reverse, a few to a buffer, on a
// thread of its own, and mixed with records of another kind and size.
#include "tests/cuda/fake/FakeGpu.h"

#include <cstring>
#include <thread>
#include <utility>

using namespace lowtune::cuda;
using lowtune::fake::gpu;
using lowtune::fake::tracedKind;

namespace {

constexpr int activityMemset = 2;
constexpr int maxLimitReached = 12;

std::size_t dropped = 0;
RequestBuffer request = nullptr;
CompleteBuffer complete = nullptr;

std::size_t sizeOf(int kind) { return kind == activityMemset ? 88 : 216; }

int planted(const char *symbol) {
  return gpu().failing.contains(symbol) ? gpu().failing.at(symbol) : 0;
}

bool consume(int &remaining) { return std::exchange(remaining, std::max(remaining - 1, 0)) > 0; }

/// Applies the planted faults, which spare the driver's own kernels.
bool survives(KernelRecord &record) {
  if (gpu().isCuptiSilent)
    return false;
  if (!gpu().kernels.contains(record.name))
    return true;
  if (consume(gpu().recordsToDrop)) {
    ++dropped;
    return false;
  }
  if (consume(gpu().recordsWithoutTimes))
    record.start = record.end = 0;
  return !consume(gpu().recordsToLose);
}

void deliver(std::vector<KernelRecord> records) {
  while (!records.empty()) {
    std::uint8_t *buffer = nullptr;
    std::size_t size = 0, maxRecords = 0, used = sizeOf(activityMemset);
    request(&buffer, &size, &maxRecords);
    gpu().cuptiBuffers.insert(buffer);
    std::memset(buffer, 0xee, 1024);
    std::memcpy(buffer, &activityMemset, sizeof activityMemset);
    const std::size_t kept = records.size() - std::min<std::size_t>(records.size(), 3);
    for (std::size_t i = records.size(); i-- > kept;) {
      if (!survives(records[i]))
        continue;
      const KernelActivity record{.kind = tracedKind(),
                                  .start = records[i].start,
                                  .end = records[i].end,
                                  .name = records[i].name.c_str()};
      std::memcpy(buffer + used, &record, sizeof record);
      used += sizeOf(record.kind);
    }
    complete(nullptr, 0, buffer, size, used);
    records.resize(kept);
  }
}

} // namespace

extern "C" {

#define DECLARE(member, symbol, ...) int symbol(__VA_ARGS__);
LOWTUNE_CUPTI_CALLS(DECLARE)

int cuptiSubscribe(void **subscriber, ApiCallback, void *) {
  *subscriber = &dropped;
  return planted(__func__);
}

int cuptiUnsubscribe(void *) { return 0; }

int cuptiActivityRegisterCallbacks(RequestBuffer onRequest, CompleteBuffer onComplete) {
  request = onRequest;
  complete = onComplete;
  return planted(__func__);
}

int cuptiActivityEnable(int kind) {
  if (kind == activitySerialKernel || kind == activityConcurrentKernel)
    tracedKind() = planted(__func__) == 0 ? kind : 0;
  return planted(__func__);
}

int cuptiActivityDisable(int kind) {
  if (kind == tracedKind())
    tracedKind() = 0;
  return planted(__func__);
}

int cuptiActivityFlushAll(std::uint32_t flags) {
  if (!tracedKind() || gpu().activity.empty() ||
      (flags != flushForced && consume(gpu().flushesToWithhold)))
    return 0;
  if (gpu().flushesToWithhold > 0)
    for (KernelRecord &unfinished : gpu().activity)
      unfinished.start = unfinished.end = 0;
  std::thread(deliver, std::exchange(gpu().activity, {})).join();
  return planted(__func__);
}

int cuptiActivityGetNextRecord(std::uint8_t *buffer, std::size_t size, KernelActivity **record) {
  std::uint8_t *next =
      *record ? reinterpret_cast<std::uint8_t *>(*record) + sizeOf((*record)->kind) : buffer;
  if (next >= buffer + size)
    return maxLimitReached;
  *record = reinterpret_cast<KernelActivity *>(next);
  return 0;
}

int cuptiActivityGetNumDroppedRecords(void *, std::uint32_t, std::size_t *count) {
  *count = std::exchange(dropped, 0);
  return 0;
}

} // extern "C"
