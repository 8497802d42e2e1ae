#include "search/Meter.h"

#include "measure/Statistics.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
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

namespace {
struct QuietTurns {
  double ratio, controlMicros;
};
} // namespace

/// How a variant compares with its control, in the quarter of their turns in which the machine was
/// fastest. What slows a machine slows some code more than other.
static QuietTurns quietTurns(const std::vector<double> &own, const std::vector<double> &control) {
  constexpr std::size_t fewest = 3;
  std::vector<std::size_t> turns(own.size());
  std::iota(turns.begin(), turns.end(), 0);
  std::ranges::sort(turns, {}, [&](std::size_t turn) { return own[turn] * control[turn]; });
  turns.resize(std::min(turns.size(), std::max(turns.size() / 4, fewest)));
  std::vector<double> quietOwn, quietControl;
  for (const std::size_t turn : turns) {
    quietOwn.push_back(own[turn]);
    quietControl.push_back(control[turn]);
  }
  return {pairedRatio(quietOwn, quietControl).value, median(quietControl)};
}

/// False where they cannot take turns.
bool Meter::timeBesideDefault(Tester &tester, const Yardstick &yardstick, Trial &trial,
                              const Artifact &artifact) {
  constexpr int mostAttempts = 3;
  constexpr double outclassed = 1.15, noticeable = 1.1;
  // The machine may have slowed down since the last trial, and only the default's turn would tell.
  constexpr double slowSpell = 1.5;
  if (!yardstick.defaultCode || !yardstick.bestMicros ||
      yardstick.defaultMicros > longestTurnMicros)
    return false;
  const double best = *yardstick.bestMicros;
  const TurnsPolicy policy{timingPolicy(session.settings, best * drift * slowSpell),
                           outclassed * best / yardstick.defaultMicros};
  double calmest = std::numeric_limits<double>::infinity();
  for (int attempt = 0; attempt < mostAttempts; ++attempt) {
    std::vector<Timing> timings =
        tester.timeInTurns(std::array{&artifact, yardstick.defaultCode}, policy);
    if (timings.empty())
      return attempt > 0;
    // It is hopeless, or too short for the clock.
    if (timings[1].samples.empty() || median(timings[0].samples) == 0) {
      if (attempt == 0)
        trial.times = summarize(std::move(timings[0]));
      break;
    }
    const QuietTurns quiet = quietTurns(timings[0].samples, timings[1].samples);
    if (quiet.controlMicros < calmest) {
      calmest = quiet.controlMicros;
      trial.times = summarize(std::move(timings[0]));
      drift = trial.times.micros / quiet.ratio / yardstick.defaultMicros;
    }
    // A lead that was taken in a slow spell may be gone after it.
    quietest = std::min(quietest, calmest / yardstick.defaultMicros);
    if (trial.times.micros / drift >= best ||
        calmest / yardstick.defaultMicros <= noticeable * quietest)
      break;
  }
  return true;
}

void Meter::timeAlone(Tester &tester, const Yardstick &yardstick, Trial &trial,
                      const Artifact &artifact, bool isDefault) {
  constexpr double unsteady = 0.1, noticeable = 1.05;
  if (!isDefault)
    watchDrift(tester, yardstick);
  const std::optional<double> toBeat =
      yardstick.bestMicros ? std::optional(*yardstick.bestMicros * drift) : std::nullopt;
  const TimingPolicy policy = timingPolicy(session.settings, toBeat);
  const double start = session.elapsed();
  // The default is the yardstick of the drift, so it needs all its samples.
  trial.times = summarize(
      tester.time(artifact, isDefault ? timingPolicy(session.settings, std::nullopt) : policy));
  trial.measureSeconds += session.elapsed() - start;
  // A disturbance must not bury what may be the best variant.
  if (trial.times.spread > unsteady && (!toBeat || std::ranges::min(trial.times.samples) < *toBeat))
    if (Times again = summarize(tester.time(artifact, policy));
        again.micros < trial.times.micros && again.samples.size() > 1)
      trial.times = std::move(again);
  // A slow spell that has just ended would make an ordinary variant look like the best.
  if (!isDefault && toBeat && trial.times.micros < *toBeat && drift > noticeable * quietest)
    drift = std::min(drift, timeDefault(tester, yardstick).value_or(drift));
}

std::optional<VariantFailure> Meter::measure(Tester &tester, const Yardstick &yardstick,
                                             Trial &trial, const Artifact &artifact,
                                             bool isDefault) {
  const double start = session.elapsed();
  try {
    tester.check(artifact);
    const bool isTimed = !isDefault && timeBesideDefault(tester, yardstick, trial, artifact);
    trial.measureSeconds = session.elapsed() - start;
    if (!isTimed)
      timeAlone(tester, yardstick, trial, artifact, isDefault);
    if (!isDefault)
      trial.drift = drift;
  } catch (const VariantFailure &failure) {
    trial.failure = failure.kind;
    trial.reason = failure.what();
    trial.measureSeconds = session.elapsed() - start;
  }
  if (isDefault)
    driftDue = session.elapsed() + shortestPause;
  return std::exchange(defaultFailure, std::nullopt);
}

} // namespace lowtune
