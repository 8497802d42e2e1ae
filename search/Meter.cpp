#include "search/Meter.h"

#include "measure/Statistics.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lowtune {

static constexpr double shortestPause = 0.25;

TimingPolicy timingPolicy(const SearchSettings &settings, std::optional<double> bestMicros) {
  constexpr double longMicros = 20e3;
  TimingPolicy policy{.minSamples = settings.timing.minSamples,
                      .maxSamples = settings.timing.maxSamples,
                      .seconds = settings.timing.seconds};
  if (bestMicros)
    policy.hopelessMicros = settings.hopeless * *bestMicros;
  // A number of samples that the user asked for is kept.
  if (bestMicros.value_or(longMicros) >= longMicros && policy.minSamples == Sampling().minSamples)
    policy.minSamples = 3;
  return policy;
}

Times summarize(Timing timing) {
  const double micros = median(timing.samples), relativeSpread = spread(timing.samples);
  return {std::move(timing.samples), micros, relativeSpread, timing.clocks};
}

/// The drift at this moment; nothing where there is no default to tell it by.
std::optional<double> Meter::timeDefault(Tester &tester, const Yardstick &yardstick) {
  if (!yardstick.defaultCode || defaultFailure)
    return std::nullopt;
  try {
    const TimingPolicy brief{.minSamples = 3, .seconds = 0.015};
    return median(tester.time(*yardstick.defaultCode, brief).samples) / yardstick.defaultMicros;
  } catch (const VariantFailure &failure) {
    defaultFailure = failure;
    return std::nullopt;
  }
}

/// Takes at most a tenth of the time.
void Meter::watchDrift(Tester &tester, const Yardstick &yardstick) {
  constexpr double noticeable = 0.03;
  const double start = session.elapsed();
  if (start < driftDue)
    return;
  // One odd timing is noise. The drift moves only as far as two in a row agree.
  if (const auto first = timeDefault(tester, yardstick);
      first && std::abs(*first / drift - 1) > noticeable)
    drift = median({drift, *first, timeDefault(tester, yardstick).value_or(drift)});
  quietest = std::min(quietest, drift);
  const double now = session.elapsed();
  driftDue = now + std::max(shortestPause, 9 * (now - start));
}

std::optional<VariantFailure> Meter::measure(Tester &tester, const Yardstick &yardstick,
                                             Trial &trial, const Artifact &artifact,
                                             bool isDefault) {
  constexpr double unsteady = 0.1, noticeable = 1.05;
  if (!isDefault)
    watchDrift(tester, yardstick);
  const std::optional<double> toBeat =
      yardstick.bestMicros ? std::optional(*yardstick.bestMicros * drift) : std::nullopt;
  const TimingPolicy policy = timingPolicy(session.settings, toBeat);
  const double start = session.elapsed();
  try {
    tester.check(artifact);
    // The default is the yardstick of the drift, so it needs all its samples.
    trial.times = summarize(
        tester.time(artifact, isDefault ? timingPolicy(session.settings, std::nullopt) : policy));
    trial.measureSeconds = session.elapsed() - start;
    // A disturbance must not bury what may be the best variant.
    if (trial.times.spread > unsteady &&
        (!toBeat || std::ranges::min(trial.times.samples) < *toBeat))
      if (Times again = summarize(tester.time(artifact, policy));
          again.micros < trial.times.micros && again.samples.size() > 1)
        trial.times = std::move(again);
  } catch (const VariantFailure &failure) {
    trial.failure = failure.kind;
    trial.reason = failure.what();
    trial.measureSeconds = session.elapsed() - start;
  }
  if (isDefault) {
    driftDue = session.elapsed() + shortestPause;
  } else if (!trial.failure) {
    // A slow spell that has just ended would make an ordinary variant look like the best.
    if (toBeat && trial.times.micros < *toBeat && drift > noticeable * quietest)
      drift = std::min(drift, timeDefault(tester, yardstick).value_or(drift));
    trial.drift = drift;
  }
  return std::exchange(defaultFailure, std::nullopt);
}

} // namespace lowtune
