#include "measure/Turns.h"

#include "measure/CpuInstance.h"
#include "measure/Statistics.h"

#include <deque>

namespace lowtune {
namespace {

constexpr double longMicros = 50e3;

struct WarmUp {
  /// The fastest execution decides, so that one interruption does not condemn a variant.
  double fastest = std::numeric_limits<double>::infinity();
  int batch = 1; ///< The executions of a sample.
};

WarmUp warmUp(CpuInstance &instance, int fewestExecutions) {
  constexpr double warmUpMicros = 2e3, batchMicros = 100;
  WarmUp found;
  int executions = 0;
  const double start = nowMicros();
  for (; nowMicros() - start < (executions < fewestExecutions ? longMicros : warmUpMicros);
       ++executions)
    found.fastest = std::min(found.fastest, instance.sample(1));
  found.batch = std::max(1, static_cast<int>(batchMicros * executions / (nowMicros() - start)));
  return found;
}

std::vector<Timing> takeTurns(std::deque<CpuInstance> &instances, std::span<const WarmUp> warmUps,
                              const TurnsPolicy &policy) {
  // A longer execution gains little from what the one before has left in a core's own caches.
  constexpr double shortMicros = 400;
  std::vector<Timing> timings(instances.size());
  const std::vector<double> &first = timings.front().samples, &last = timings.back().samples;
  const double start = nowMicros();
  auto goesOn = [&] {
    if (std::ssize(first) < std::max(policy.timing.minSamples, 1))
      return true;
    return std::ssize(first) < policy.timing.maxSamples &&
           nowMicros() - start < policy.timing.seconds * 1e6 &&
           !(policy.outclassedRatio && pairedRatio(first, last).value > *policy.outclassedRatio);
  };
  while (goesOn()) {
    for (std::size_t i = 0; i < instances.size(); ++i) {
      if (instances.size() > 1 && warmUps[i].fastest < shortMicros)
        instances[i].sample(1);
      timings[i].samples.push_back(instances[i].sample(warmUps[i].batch));
    }
  }
  return timings;
}

} // namespace

std::vector<Timing> timeOnCpu(std::span<const Artifact> variants, const HostBuffers &buffers,
                              const TurnsPolicy &policy, std::span<const int> coldBuffers) {
  std::deque<CpuInstance> instances;
  std::vector<WarmUp> warmUps;
  auto isHopeless = [&](double micros) {
    return instances.size() == 1 && micros > policy.timing.hopelessMicros.value_or(micros);
  };
  auto giveUp = [&](double micros) {
    std::vector<Timing> timings(variants.size());
    timings.front().samples = {micros};
    return timings;
  };
  for (const Artifact &variant : variants) {
    CpuInstance *const host = instances.empty() ? nullptr : &instances.front();
    CpuInstance &instance =
        instances.emplace_back(variant, buffers, CpuInstance::Purpose::Timing, host);
    instance.keepCold(coldBuffers);
    // Starting threads and filling caches is nothing beside a long execution.
    const double first = instance.execute();
    if (first > longMicros && isHopeless(first / 2))
      return giveUp(first);
    warmUps.push_back(first > longMicros && !isHopeless(first) ? WarmUp{first}
                                                               : warmUp(instance, host ? 1 : 3));
    if (isHopeless(warmUps.back().fastest))
      return giveUp(warmUps.back().fastest);
  }
  return takeTurns(instances, warmUps, policy);
}

} // namespace lowtune
