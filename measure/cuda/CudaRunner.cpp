#include "measure/cuda/CudaRunner.h"

#include "core/Error.h"
#include "measure/cuda/Cupti.h"
#include "measure/cuda/LoadedArtifact.h"
#include "measure/cuda/Nvml.h"
#include "measure/cuda/Profiler.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <filesystem>

namespace lowtune {
namespace {

using cuda::Driver;
using cuda::Handle;
using Call = cuda::LoadedArtifact::Call;

class Stopwatch {
public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start).count(); }

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start = Clock::now();
};

int gpuAt(const Driver &driver, int ordinal) {
  int gpu = 0;
  driver.check(driver.deviceGet(&gpu, ordinal), concat("opening GPU ", ordinal));
  return gpu;
}

int attribute(const Driver &driver, int gpu, int which) {
  int value = 0;
  driver.check(driver.deviceGetAttribute(&value, which, gpu), "querying the GPU");
  return value;
}

std::string text(const Driver &driver, int gpu, cuda::Result (*query)(char *, int, int)) {
  std::array<char, 256> answer{};
  driver.check(query(answer.data(), answer.size() - 1, gpu), "querying the GPU");
  return answer.data();
}

/// "CUDA 13.0 (libcuda.so.580.65.06)": only the file's name tells the driver's release.
std::string driverName(const Driver &driver) {
  const std::filesystem::path library = cuda::libraryOf(reinterpret_cast<void *>(driver.init));
  return concat("CUDA ", driver.version / 1000, ".", driver.version % 1000 / 10, " (",
                library.filename().string(), ")");
}

GpuTimer settleTimer(const Driver &driver, GpuTimer wanted) {
  if (wanted == GpuTimer::Events)
    return wanted;
  try {
    const bool isConcurrent = wanted == GpuTimer::CuptiConcurrent;
    cuda::startTracing(driver.version,
                       isConcurrent ? cuda::activityConcurrentKernel : cuda::activitySerialKernel);
    return isConcurrent ? wanted : GpuTimer::Cupti;
  } catch (const std::runtime_error &error) {
    if (wanted != GpuTimer::Automatic)
      throw;
    std::fprintf(stderr, "note: timing by CUDA events, because %s\n", error.what());
    return GpuTimer::Events;
  }
}

/// Why a trace does not give the time of `launches` kernels; nothing where it does.
std::optional<std::string> whyUnusable(const cuda::Trace &trace, std::size_t launches) {
  if (trace.dropped > 0)
    return concat("it dropped ", trace.dropped, " records");
  if (trace.kernels.size() != launches)
    return concat("it gave ", trace.kernels.size(), " records for ", launches, " launches");
  for (const cuda::KernelRecord &record : trace.kernels)
    if (record.start == 0 || record.start >= record.end)
      return concat("it gave no time for ", record.name);
  return std::nullopt;
}

double spanMicros(const std::vector<cuda::KernelRecord> &records) {
  if (records.empty())
    return 0;
  const std::uint64_t start = std::ranges::min(records, {}, &cuda::KernelRecord::start).start;
  const std::uint64_t end = std::ranges::max(records, {}, &cuda::KernelRecord::end).end;
  return static_cast<double>(end - start) / 1000;
}

class PrimaryContext {
public:
  PrimaryContext(const Driver &driver, int gpu) : driver(driver), gpu(gpu) {
    driver.check(driver.primaryCtxRetain(&context, gpu), "creating a context on the GPU");
  }
  PrimaryContext(const PrimaryContext &) = delete;
  PrimaryContext &operator=(const PrimaryContext &) = delete;
  ~PrimaryContext() { driver.primaryCtxRelease(gpu); }

  cuda::Result makeCurrent() const { return driver.ctxSetCurrent(context); }
  Handle handle() const { return context; }

private:
  const Driver &driver;
  int gpu;
  Handle context = nullptr;
};

class CudaRunner final : public Runner {
public:
  CudaRunner(GpuTimer wanted, int ordinal)
      : driver(Driver::load()), gpu(gpuAt(driver, ordinal)), timer(settleTimer(driver, wanted)),
        context(driver, gpu), circumstances{.name = text(driver, gpu, driver.deviceGetName),
                                            .driver = driverName(driver),
                                            .timer = timerName(timer),
                                            .cache = "flushed"},
        nvml(driver, gpu), buffers(driver), scratch(driver) {}

  /// The members free their memory in the current context.
  ~CudaRunner() override { context.makeCurrent(); }

  Device device() const override { return circumstances; }

  void run(const Artifact &artifact, HostBuffers &external) override {
    const cuda::LoadedArtifact code = prepare(artifact, external);
    code.enqueue(buffers);
    driver.synchronize();
    buffers.checkGuards();
    buffers.download(external);
  }

  Timing time(const Artifact &artifact, const HostBuffers &external,
              const TimingPolicy &policy) override {
    const cuda::LoadedArtifact code = prepare(artifact, external);
    warmUp(code, artifact.plan, policy);

    Timing timing;
    const Stopwatch spent;
    do {
      timing.samples.push_back(timer != GpuTimer::Events ? sampleByCupti(code)
                                                         : sampleByEvents(code));
    } while (wantsMore(timing, policy, spent));
    timing.clocks = nvml.read();
    return timing;
  }

  GpuCounters count(const Artifact &artifact, const HostBuffers &external) override {
    if (!profiler)
      profiler.emplace(cuda::openCupti(driver.version));
    const cuda::LoadedArtifact code = prepare(artifact, external);
    warmUp(code, artifact.plan, {.maxSamples = 1});
    auto reset = [&] {
      resetForSample();
      driver.synchronize();
    };
    return profiler->collect(context.handle(), reset, [&] {
      code.enqueue(buffers, Call::Later);
      driver.synchronize();
    });
  }

private:
  static bool wantsMore(const Timing &timing, const TimingPolicy &policy, const Stopwatch &spent) {
    if (policy.hopelessMicros && timing.samples.front() > *policy.hopelessMicros)
      return false;
    const auto taken = std::ssize(timing.samples);
    return taken < policy.maxSamples &&
           (taken < policy.minSamples || spent.seconds() < policy.seconds);
  }

  cuda::LoadedArtifact prepare(const Artifact &artifact, const HostBuffers &external) {
    // A fault stays with the context, and this artifact must not be blamed for an earlier one.
    cuda::Result state = context.makeCurrent();
    if (state == cuda::Result::Success)
      state = driver.streamSynchronize(nullptr);
    if (state != cuda::Result::Success)
      throw std::runtime_error("this process can no longer use the GPU: " + driver.describe(state));
    buffers.load(artifact.plan, external);
    return {driver, artifact};
  }

  /// The first launch loads the kernel; further ones bring the clocks up.
  void warmUp(const cuda::LoadedArtifact &code, const Plan &plan, const TimingPolicy &policy) {
    buffers.save(plan);
    scratch.resize(2 * static_cast<std::size_t>(attribute(driver, gpu, cuda::deviceL2Bytes)));
    const Stopwatch spent;
    int runs = 0;
    do {
      resetForSample();
      code.enqueue(buffers, runs == 0 ? Call::First : Call::Later);
      driver.synchronize();
    } while (++runs < policy.maxSamples && spent.seconds() < policy.seconds / 4);
  }

  /// Nothing waits for this. The launches queue up behind the flush, which keeps the host's launch
  /// latency out of the sample.
  void resetForSample() {
    buffers.restore();
    if (scratch.size() > 0)
      scratch.fill(0);
  }

  double sampleByCupti(const cuda::LoadedArtifact &code) {
    for (int attempt = 1;; ++attempt) {
      cuda::beginTrace();
      resetForSample();
      const std::size_t launches = code.enqueue(buffers, Call::Later);
      driver.synchronize();
      cuda::Trace trace = cuda::endTrace(launches);
      // The driver may fill and copy with kernels of its own.
      std::erase_if(trace.kernels,
                    [&](const auto &record) { return !code.hasKernel(record.name); });
      const std::optional<std::string> problem = whyUnusable(trace, launches);
      if (!problem)
        return spanMicros(trace.kernels);
      if (attempt == 5)
        throw std::runtime_error("CUPTI cannot time kernels on this GPU: " + *problem);
    }
  }

  cuda::OwnedHandle makeEvent() const {
    Handle event = nullptr;
    driver.check(driver.eventCreate(&event, 0), "creating an event");
    return {event, driver.eventDestroy};
  }

  double sampleByEvents(const cuda::LoadedArtifact &code) {
    const cuda::OwnedHandle start = makeEvent(), end = makeEvent();
    resetForSample();
    driver.check(driver.eventRecord(start.get(), nullptr), "recording an event");
    code.enqueue(buffers, Call::Later);
    driver.check(driver.eventRecord(end.get(), nullptr), "recording an event");
    driver.synchronize();
    float millis = 0;
    driver.check(driver.eventElapsedTime(&millis, start.get(), end.get()), "reading events");
    return millis * 1000.0;
  }

  const Driver driver;
  const int gpu;
  const GpuTimer timer;
  const PrimaryContext context;
  const Device circumstances;
  const cuda::Nvml nvml;
  std::optional<cuda::Profiler> profiler;
  cuda::DeviceBuffers buffers;
  /// Twice the size of L2. Overwriting it evicts everything else.
  cuda::DeviceMemory scratch;
};

} // namespace

static constexpr std::array timerNames{"", "cupti-serial", "events", "cupti-concurrent"};

std::string timerName(GpuTimer timer) { return timerNames[static_cast<int>(timer)]; }

GpuTimer timerNamed(const std::string &name) {
  const auto *found = std::ranges::find(timerNames, name);
  return found == timerNames.end() ? GpuTimer::Automatic
                                   : static_cast<GpuTimer>(found - timerNames.begin());
}

GpuProbe probeGpu() {
  try {
    const Driver driver = Driver::load();
    GpuProbe probe{.driver = driverName(driver), .cupti = cuda::findCupti(driver.version)};
    int count = 0;
    driver.check(driver.deviceGetCount(&count), "counting the GPUs");
    for (int ordinal = 0; ordinal < std::max(count, 1); ++ordinal) {
      const int gpu = gpuAt(driver, ordinal);
      probe.cards.push_back({ordinal,
                             10 * attribute(driver, gpu, cuda::deviceMajor) +
                                 attribute(driver, gpu, cuda::deviceMinor),
                             text(driver, gpu, driver.deviceGetName),
                             text(driver, gpu, driver.deviceGetPciBusId)});
    }
    return probe;
  } catch (const std::runtime_error &error) {
    return {.problem = error.what()};
  }
}

std::unique_ptr<Runner> makeCudaRunner(GpuTimer timer, int ordinal) {
  return std::make_unique<CudaRunner>(timer, ordinal);
}

} // namespace lowtune
