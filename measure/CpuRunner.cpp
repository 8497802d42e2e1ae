#include "measure/CpuRunner.h"

#include "core/Error.h"
#include "measure/CpuInstance.h"
#include "measure/Turns.h"

#include "llvm/ADT/StringRef.h"

#include <fstream>

namespace lowtune {
namespace {

std::string processorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
    if (line.starts_with("model name"))
      return concat(llvm::StringRef(line).split(':').second.trim().str(), " (",
                    hostTarget().cpu.name, ")");
  return hostTarget().cpu.name;
}

class CpuRunner final : public Runner {
public:
  Device device() const override {
    return {.name = processorName(), .timer = "clock", .cache = "warm"};
  }

  void run(const Artifact &artifact, HostBuffers &buffers) override {
    CpuInstance instance(artifact, buffers, CpuInstance::Purpose::Checking);
    instance.execute();
    for (std::size_t i = 0; i < buffers.size(); ++i)
      std::copy_n(instance.contents(i).data(), buffers[i].size(), buffers[i].data());
  }

  Timing time(const Artifact &artifact, const HostBuffers &buffers,
              const TimingPolicy &policy) override {
    return timeOnCpu({&artifact, 1}, buffers, {policy}).front();
  }

  CallTimes timeLaunches(const Artifact &artifact, const HostBuffers &buffers,
                         const TimingPolicy &policy) override {
    constexpr double warmUpMicros = 1e3;
    CpuInstance instance(artifact, buffers, CpuInstance::Purpose::Timing);
    const double first = instance.execute(), start = nowMicros();
    while (first + nowMicros() - start < warmUpMicros)
      instance.sample(1);
    return sampleCalls(instance.steps(), policy,
                       std::bind_front(&CpuInstance::sampleSteps, &instance),
                       [&] { return instance.sample(1); });
  }
};

} // namespace

std::unique_ptr<Runner> makeCpuRunner() { return std::make_unique<CpuRunner>(); }

} // namespace lowtune
