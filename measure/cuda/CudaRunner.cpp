#include "measure/cuda/CudaRunner.h"

#include "core/Error.h"
#include "core/PlanGraph.h"
#include "measure/cuda/Cupti.h"
#include "measure/cuda/LoadedArtifact.h"
#include "measure/cuda/Nvml.h"
#include "measure/cuda/Profiler.h"
#include "measure/cuda/Sampler.h"
#include "measure/cuda/Stopwatch.h"
#include "measure/cuda/WarmUp.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>

namespace lowtune {
namespace {

using cuda::Driver;
using cuda::Handle;
using cuda::Stopwatch;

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

int smOf(const Driver &driver, int gpu) {
  return 10 * attribute(driver, gpu, CudaDeviceMajor) + attribute(driver, gpu, CudaDeviceMinor);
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

GpuTimer fallBackToEvents(const std::runtime_error &error) {
  cuda::stopTracing();
  std::fprintf(stderr, "note: timing by CUDA events, because %s\n", error.what());
  return GpuTimer::Events;
}

/// Comes before the context is made. Automatic stays so where CUPTI starts.
GpuTimer startTimer(const Driver &driver, GpuTimer wanted) try {
  if (wanted == GpuTimer::Events)
    cuda::stopTracing();
  else
    cuda::startTracing(driver.version, wanted == GpuTimer::CuptiConcurrent
                                           ? cuda::activityConcurrentKernel
                                           : cuda::activitySerialKernel);
  return wanted;
} catch (const std::runtime_error &error) {
  if (wanted != GpuTimer::Automatic)
    throw;
  return fallBackToEvents(error);
}

GpuTimer chooseByProbe(const Driver &driver) try {
  cuda::probeCupti(driver);
  return GpuTimer::Cupti;
} catch (const VariantFailure &failure) {
  if (failure.kind == FailureKind::Crash)
    throw std::runtime_error(concat("the GPU cannot run an empty kernel: ", failure.what()));
  return fallBackToEvents(failure);
} catch (const std::runtime_error &error) {
  return fallBackToEvents(error);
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
      : driver(Driver::load()), ordinal(ordinal), gpu(gpuAt(driver, ordinal)),
        timer(startTimer(driver, wanted)), context(driver, gpu), nvml(driver, gpu), buffers(driver),
        scratch(driver) {
    driver.check(context.makeCurrent(), "entering the context");
    if (timer == GpuTimer::Automatic)
      timer = chooseByProbe(driver);
  }

  /// The members free their memory in the current context.
  ~CudaRunner() override { context.makeCurrent(); }

  Device device() const override {
    return {.name = text(driver, gpu, driver.deviceGetName),
            .driver = driverName(driver),
            .timer = timerName(timer),
            .cache = "flushed"};
  }

  void run(const Artifact &artifact, HostBuffers &external) override {
    const cuda::LoadedArtifact code = prepare(artifact, external);
    code.enqueue(buffers);
    driver.synchronize();
    buffers.checkGuards();
    buffers.download(external);
  }

  Timing time(const Artifact &artifact, const HostBuffers &external,
              const TimingPolicy &policy) override {
    if (policy.asLibrary && timer != GpuTimer::Events)
      throw InternalError("a plan can be timed as its library would run it only by events");
    const cuda::LoadedArtifact code = prepare(artifact, external);
    prepareToRepeat(artifact, code);
    const auto execute = [&] {
      return policy.asLibrary ? code.enqueueAsLibrary(buffers) : code.enqueue(buffers, LowtuneCall);
    };
    return takeSamples(
        {code, [&] { resetForSample(); }, execute, readsBack(artifact.plan.callSteps())}, policy);
  }

  CallTimes timeLaunches(const Artifact &artifact, const HostBuffers &external,
                         const TimingPolicy &policy) override {
    const cuda::LoadedArtifact code = prepare(artifact, external);
    prepareToRepeat(artifact, code);
    const cuda::TimedWork work{code, [&] { resetForSample(); },
                               [&] { return code.enqueue(buffers, LowtuneCall); },
                               readsBack(artifact.plan.callSteps())};
    warmUp(work, policy);
    cuda::Sampler sampler(driver, work);
    const bool byEvents = timer == GpuTimer::Events;
    return sampleCalls(
        code.steps(), policy,
        [&](StepTimes &steps) {
          byEvents ? sampler.stepsByEvents(buffers, steps) : sampler.stepsByCupti(buffers, steps);
        },
        [&] { return byEvents ? sampler.byEvents() : sampler.byCupti(); });
  }

  GpuCounters count(const Artifact &artifact, const HostBuffers &external) override {
    if (!profiler)
      profiler.emplace(cuda::openCupti(driver.version));
    const cuda::LoadedArtifact code = prepare(artifact, external);
    prepareToRepeat(artifact, code);
    auto reset = [&] {
      resetForSample();
      driver.synchronize();
    };
    auto execute = [&] {
      code.enqueue(buffers, LowtuneCall);
      driver.synchronize();
    };
    execute(); // The first launch loads a kernel.
    return profiler->collect({context.handle(), ordinal}, reset, execute);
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
    // Its PTX might well run, but the times would be stored under the wrong target.
    if (const int sm = smOf(driver, gpu); sm != artifact.target.sm)
      throw std::runtime_error(
          concat("the code is for ", artifact.target.name(), ", but the GPU is sm_", sm));
    // A fault stays with the context, and this artifact must not be blamed for an earlier one.
    cuda::Result state = context.makeCurrent();
    if (state == CudaSuccess)
      state = driver.streamSynchronize(nullptr);
    if (state != CudaSuccess)
      throw std::runtime_error("this process can no longer use the GPU: " + driver.describe(state));
    buffers.load(artifact.plan, external);
    return {driver, artifact};
  }

  void prepareToRepeat(const Artifact &artifact, const cuda::LoadedArtifact &code) {
    buffers.save(artifact.plan);
    scratch.resize(2 * static_cast<std::size_t>(attribute(driver, gpu, CudaDeviceL2Bytes)));
    code.enqueue(buffers, LowtunePreparation);
  }

  void resetForSample() {
    buffers.restore();
    if (scratch.size() > 0)
      scratch.fill(0);
  }

  /// Clocks that have sunk take a while to start rising, so an idle GPU gets longer spells.
  double warmUpSpell(const TimingPolicy &policy) const {
    constexpr double idleSeconds = 0.5, longSpell = 0.025;
    const bool wasIdle = !sinceLastTiming || sinceLastTiming->seconds() > idleSeconds;
    return std::min(policy.seconds, longSpell) / (wasIdle ? 1 : 4);
  }

  /// This also has the driver load the kernels, which may wait for the GPU, before any hold.
  void warmUp(const cuda::TimedWork &work, const TimingPolicy &policy) {
    cuda::warmUp(nvml, warmUpSpell(policy), [&] {
      work.reset();
      work.execute();
      driver.synchronize();
    });
  }

  Timing takeSamples(const cuda::TimedWork &work, const TimingPolicy &policy) {
    warmUp(work, policy);
    cuda::Sampler sampler(driver, work);
    Timing timing;
    const Stopwatch spent;
    do {
      timing.samples.push_back(timer == GpuTimer::Events ? sampler.byEvents() : sampler.byCupti());
    } while (wantsMore(timing, policy, spent));
    timing.clocks = nvml.read();
    sinceLastTiming.emplace();
    return timing;
  }

  const Driver driver;
  const int ordinal, gpu;
  GpuTimer timer;
  const PrimaryContext context;
  std::optional<Stopwatch> sinceLastTiming;
  const cuda::Nvml nvml;
  std::optional<cuda::Profiler> profiler;
  cuda::DeviceBuffers buffers;
  /// Twice the size of L2. Overwriting it evicts everything else.
  cuda::DeviceMemory scratch;
};

} // namespace

std::vector<std::string> gpuTimerWords() { return {"auto", "cupti", "events", "cupti-concurrent"}; }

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
      probe.cards.push_back({ordinal, smOf(driver, gpu), text(driver, gpu, driver.deviceGetName),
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
