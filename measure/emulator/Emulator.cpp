#include "measure/emulator/Emulator.h"

#include "core/Error.h"
#include "core/GpuLimits.h"
#include "core/PlanGraph.h"
#include "core/PlanTable.h"
#include "measure/emulator/Session.h"

#include <algorithm>

namespace lowtune {
namespace emulator {
namespace {

/// Of the launches that one step of the plan makes inside host loops, this many are counted.
constexpr std::int64_t maxSampledLaunches = 8;

/// Picks launches at even intervals, each from the middle of those that it stands for.
struct LaunchSampler {
  std::int64_t total = 0, seen = 0, taken = 0;

  std::int64_t samples() const { return std::min(total, maxSampledLaunches); }
  bool takesNext() {
    const bool takes = seen++ == (2 * taken + 1) * total / (2 * samples());
    taken += takes;
    return takes;
  }
};

class Emulator final : public Runner {
public:
  explicit Emulator(int sm) : sm(gpuLimits(sm).sm) {}

  Device device() const override {
    return {.name = concat("emulated sm_", sm),
            .timer = "model",
            .cache = "flushed",
            .evidence = Evidence::Estimated};
  }

  void run(const Artifact &artifact, HostBuffers &buffers) override {
    load(artifact);
    Session session(artifact, kernels, sm, memory, buffers, poison);
    execute(
        artifact.plan,
        [&](const Launch &launch, auto counters) { session.launch(launch, counters); },
        [&](int buffer) { return session.readBound(buffer); });
    session.copyOut(buffers);
  }

  Timing time(const Artifact &artifact, const HostBuffers &buffers,
              const TimingPolicy & /*policy*/) override {
    double micros = 0;
    for (const KernelProfile &kernel : profile(artifact, buffers))
      micros += kernel.micros;
    return {{micros}};
  }

  CallTimes timeLaunches(const Artifact &artifact, const HostBuffers &buffers,
                         const TimingPolicy & /*policy*/) override {
    LaunchProfiles profiles = profileLaunches(artifact, buffers);
    CallTimes times{.calls = 1};
    traverse(artifact.plan.callSteps(), {.launch = [&](const Launch &launch) {
               times.launches.push_back({profiles[&launch].launches, profiles[&launch].micros});
               times.wholeMicros += profiles[&launch].micros;
             }});
    return times;
  }

  std::vector<KernelProfile> profile(const Artifact &artifact, const HostBuffers &buffers) {
    LaunchProfiles profiles = profileLaunches(artifact, buffers);
    std::vector<KernelProfile> sums(artifact.kernels.size());
    traverse(artifact.plan.steps, {.launch = [&](const Launch &launch) {
               const KernelProfile &own = profiles[&launch];
               KernelProfile &sum = sums.at(launch.kernel);
               sum.launches += own.launches;
               sum.counts.add(own.counts);
               sum.micros += own.micros;
             }});
    return sums;
  }

private:
  using LaunchProfiles = std::map<const Launch *, KernelProfile>;

  LaunchProfiles profileLaunches(const Artifact &artifact, const HostBuffers &buffers) {
    load(artifact);
    if (readsBack(artifact.plan.steps))
      return sample(artifact, buffers, /*completes=*/true);
    try {
      return sample(artifact, buffers, /*completes=*/false);
    } catch (const VariantFailure &failure) {
      // A kernel may go astray only because the blocks that compute its indices were skipped.
      const auto &steps = artifact.plan.steps;
      if (failure.kind != FailureKind::WrongResult ||
          (steps.size() == 1 && std::holds_alternative<Launch>(steps[0])))
        throw;
    }
    return sample(artifact, buffers, /*completes=*/true);
  }

  /// An artifact is usually run and then timed, so the modules of the last one are kept.
  void load(const Artifact &artifact) {
    std::erase_if(modules, [&](const auto &loaded) {
      return std::ranges::count(artifact.modules, loaded.first, &Module::ptx) == 0;
    });
    kernels.clear();
    for (const Kernel &kernel : artifact.kernels) {
      const std::string &ptx = artifact.modules.at(kernel.module).ptx;
      if (ptx.empty())
        throw VariantFailure(FailureKind::CompileError,
                             concat("kernel ", kernel.name,
                                    " is a cubin or a fatbin, which only a GPU runs; the emulator "
                                    "needs PTX, so give the pipeline format=isa or "
                                    "cubin-format=isa"));
      kernels.push_back(
          modules.try_emplace(ptx, ptx, memory).first->second.findKernel(kernel.name));
      if (!kernels.back())
        throw VariantFailure(FailureKind::CompileError, "the module has no kernel " + kernel.name);
    }
  }

  std::map<const Launch *, LaunchSampler> countLaunches(const Artifact &artifact,
                                                        const HostBuffers &buffers) {
    std::optional<Session> session;
    if (readsBack(artifact.plan.steps))
      session.emplace(artifact, kernels, sm, memory, buffers, std::byte{0});
    std::map<const Launch *, LaunchSampler> samplers;
    execute(
        artifact.plan,
        [&](const Launch &launch, auto counters) {
          ++samplers[&launch].total;
          if (session)
            session->launch(launch, counters);
        },
        [&](int buffer) { return session->readBound(buffer); });
    return samplers;
  }

  /// Unless `completes`, blocks and launches that are not counted do not run. Temporaries start as
  /// zeros, which are more likely than poison to be valid where a skipped block leaves them.
  LaunchProfiles sample(const Artifact &artifact, const HostBuffers &buffers, bool completes) {
    std::map<const Launch *, LaunchSampler> samplers = countLaunches(artifact, buffers);
    Session session(artifact, kernels, sm, memory, buffers, std::byte{0});
    LaunchProfiles profiles;
    auto visit = [&](const Launch &launch, std::span<const std::int64_t> counters) {
      KernelProfile &profile = profiles[&launch];
      ++profile.launches;
      LaunchSampler &sampler = samplers[&launch];
      if (!launch.once && sampler.total > 0 && sampler.takesNext()) {
        const LaunchWork work = session.sample(launch, counters, completes);
        const double weight = static_cast<double>(sampler.total) / sampler.samples();
        profile.counts.add(work.counts, weight);
        profile.micros += weight * estimateMicros(cardFor(sm), work);
      } else if (completes) {
        session.launch(launch, counters);
      }
    };
    execute(artifact.plan, visit, [&](int buffer) { return session.readBound(buffer); });
    return profiles;
  }

  int sm;
  DeviceMemory memory;
  std::map<std::string, PtxModule> modules; ///< By their text.
  std::vector<const KernelCode *> kernels;
};

} // namespace
} // namespace emulator

std::unique_ptr<Runner> makeEmulator(int sm) { return std::make_unique<emulator::Emulator>(sm); }

std::vector<KernelProfile> profileKernels(const Artifact &artifact, const HostBuffers &buffers) {
  return emulator::Emulator(artifact.target.sm).profile(artifact, buffers);
}

} // namespace lowtune
