#include "measure/cuda/Sampler.h"

#include "core/Error.h"

#include <algorithm>

namespace lowtune::cuda {
namespace {

/// Every supported driver compiles this for every supported GPU.
constexpr const char *probePtx = R"(
.version 7.8
.target sm_75
.address_size 64
.visible .entry lowtune_probe()
{
  ret;
}
)";

/// Why a trace does not give the time of `launches` kernels; nothing where it does.
std::optional<std::string> whyUnusable(const Trace &trace, std::size_t launches) {
  if (trace.dropped > 0)
    return concat("it dropped ", trace.dropped, " records");
  if (trace.kernels.size() != launches)
    return concat("it gave ", trace.kernels.size(), " records for ", launches, " launches");
  for (const KernelRecord &record : trace.kernels)
    if (record.start == 0 || record.start >= record.end)
      return concat("it gave no time for ", record.name);
  return std::nullopt;
}

double spanMicros(const std::vector<KernelRecord> &records) {
  if (records.empty())
    return 0;
  const std::uint64_t start = std::ranges::min(records, {}, &KernelRecord::start).start;
  const std::uint64_t end = std::ranges::max(records, {}, &KernelRecord::end).end;
  return static_cast<double>(end - start) / 1000;
}

OwnedHandle makeEvent(const Driver &driver) {
  Handle event = nullptr;
  driver.check(driver.eventCreate(&event, 0), "creating an event");
  return {event, driver.eventDestroy};
}

double microsBetween(const Driver &driver, const OwnedHandle &start, const OwnedHandle &end) {
  float millis = 0;
  driver.check(driver.eventElapsedTime(&millis, start.get(), end.get()), "reading events");
  return millis * 1000.0;
}

} // namespace

void Sampler::run(const std::function<void()> &timed) {
  const auto queue = [&] {
    work.reset();
    timed();
  };
  if (!work.readsBack)
    return hold.run(queue);
  queue();
  driver.synchronize();
}

std::vector<KernelRecord> Sampler::trace(const std::function<std::size_t()> &execute) {
  for (int attempt = 1;; ++attempt) {
    std::size_t launches = 0;
    beginTrace();
    run([&] { launches = execute(); });
    Trace trace = endTrace(launches);
    // The driver may fill and copy with kernels of its own.
    std::erase_if(trace.kernels, [](const KernelRecord &record) {
      return !LoadedArtifact::wasEverLoaded(record.name);
    });
    const std::optional<std::string> problem = whyUnusable(trace, launches);
    if (!problem)
      return std::move(trace.kernels);
    if (attempt == 5)
      throw std::runtime_error("CUPTI cannot time kernels on this GPU: " + *problem);
  }
}

double Sampler::byCupti() { return spanMicros(trace(work.execute)); }

double Sampler::byEvents() {
  const OwnedHandle start = makeEvent(driver), end = makeEvent(driver);
  run([&] {
    driver.check(driver.eventRecord(start.get(), nullptr), "recording an event");
    work.execute();
    driver.check(driver.eventRecord(end.get(), nullptr), "recording an event");
  });
  return microsBetween(driver, start, end);
}

std::size_t Sampler::enqueueInOrder(const DeviceBuffers &buffers,
                                    std::vector<std::size_t> &order) const {
  order.clear();
  StepObserver list(work.code.steps(), [&](std::size_t step) { order.push_back(step); });
  return work.code.enqueue(buffers, LowtuneCall, &list);
}

void Sampler::stepsByCupti(const DeviceBuffers &buffers, StepTimes &steps) {
  std::vector<std::size_t> order;
  std::vector<KernelRecord> records = trace([&] { return enqueueInOrder(buffers, order); });
  // The kernels of one stream run in the order of their launches.
  std::ranges::sort(records, {}, &KernelRecord::start);
  for (std::size_t i = 0; i < order.size(); ++i) {
    ++steps[order[i]].count;
    steps[order[i]].micros += static_cast<double>(records[i].end - records[i].start) / 1000;
  }
}

void Sampler::stepsByEvents(const DeviceBuffers &buffers, StepTimes &steps) {
  // A first call counts the launches, so that no event is made while the timed one is queued.
  std::vector<std::size_t> order;
  run([&] { enqueueInOrder(buffers, order); });
  std::vector<OwnedHandle> events;
  std::generate_n(std::back_inserter(events), order.size() + 1, [&] { return makeEvent(driver); });
  std::size_t recorded = 0;
  Result result = CudaSuccess;
  const auto record = [&](std::size_t /*step*/) {
    if (result == CudaSuccess && recorded < events.size())
      result = driver.eventRecord(events[recorded].get(), nullptr);
    ++recorded;
  };
  StepObserver recorder(work.code.steps(), record);
  run([&] {
    record(0);
    work.code.enqueue(buffers, LowtuneCall, &recorder);
  });
  driver.check(result, "recording an event");
  if (recorded != events.size())
    throw std::runtime_error("two calls on the same data made different numbers of launches");
  for (std::size_t i = 0; i < order.size(); ++i) {
    ++steps[order[i]].count;
    steps[order[i]].micros += microsBetween(driver, events[i], events[i + 1]);
  }
}

void probeCupti(const Driver &driver) {
  const Artifact probe{.target = {.kind = TargetKind::Cuda, .sm = 75},
                       .modules = {{.ptx = probePtx}},
                       .kernels = {{.name = "lowtune_probe"}},
                       .plan = {.steps = {Launch{}}}};
  const LoadedArtifact code(driver, probe);
  const DeviceBuffers none(driver);
  const auto execute = [&] { return code.enqueue(none, LowtuneCall); };
  // A kernel's first launch may load it, which can wait for the GPU.
  execute();
  driver.synchronize();
  Sampler(driver, {code, [] {}, execute}).byCupti();
}

} // namespace lowtune::cuda
