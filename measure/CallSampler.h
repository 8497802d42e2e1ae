// Turns the times of launches in several calls into medians.
#pragma once

#include "measure/Runner.h"
#include "runtime/Plan.h"

#include <algorithm>

namespace lowtune {

/// What each step of a PlanTable took in one call.
using StepTimes = std::vector<LaunchTime>;

/// Takes turns between a call whose launches are timed and a plain one, which gives its
/// microseconds. `timeSteps` adds to zeros.
inline CallTimes sampleCalls(const LowtunePlan &plan, const TimingPolicy &policy,
                             const std::function<void(StepTimes &)> &timeSteps,
                             const std::function<double()> &timeWhole) {
  using Clock = std::chrono::steady_clock;
  std::vector<StepTimes> calls;
  std::vector<double> samples;
  const auto begun = Clock::now();
  while (
      std::ssize(calls) < policy.minSamples ||
      (std::ssize(calls) < policy.maxSamples && Clock::now() - begun < Seconds(policy.seconds))) {
    timeSteps(calls.emplace_back(plan.stepCount));
    samples.push_back(timeWhole());
  }
  auto takeMedian = [&] {
    std::ranges::sort(samples);
    return (samples[samples.size() / 2] + samples[(samples.size() - 1) / 2]) / 2;
  };
  CallTimes times{.calls = static_cast<int>(calls.size()), .wholeMicros = takeMedian()};
  for (int step = plan.preparationSteps; step < plan.stepCount; ++step) {
    if (plan.steps[step].kind != LowtuneLaunchStep)
      continue;
    std::ranges::transform(calls, samples.begin(),
                           [&](const StepTimes &call) { return call[step].micros; });
    times.launches.push_back({calls.back()[step].count, takeMedian()});
  }
  return times;
}

/// Gives `onLaunch` the position of each launch among the steps. It is called from C, and must not
/// throw.
template <typename OnLaunch>
struct StepObserver : LowtuneObserver {
  StepObserver(const LowtunePlan &plan, OnLaunch onLaunch)
      : LowtuneObserver{pass}, first(plan.steps), onLaunch(std::move(onLaunch)) {}

private:
  static void pass(LowtuneObserver *base, const LowtuneStep *step) noexcept {
    auto &self = static_cast<StepObserver &>(*base);
    self.onLaunch(static_cast<std::size_t>(step - self.first));
  }

  const LowtuneStep *first;
  OnLaunch onLaunch;
};

} // namespace lowtune
