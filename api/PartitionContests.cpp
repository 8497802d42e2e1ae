#include "api/PartitionContests.h"

#include "api/Requests.h"
#include "api/Rounds.h"
#include "core/Identity.h"
#include "core/Memory.h"
#include "measure/Comparison.h"

#include <cmath>

namespace lowtune {

PartitionContests::PartitionContests(const std::string &label, const Program &first,
                                     Frontend &frontend, Builders &builders, Bench &bench,
                                     std::uint64_t seed, std::shared_ptr<const HostBuffers> samples)
    : bench(bench), code(builders, bench.machine().target),
      untimed(frontend, bench, std::nullopt, [] { return 0.0; }),
      whole(label, first, {}, {frontend, builders, bench, untimed}, seed, Seconds(0),
            std::move(samples)) {}

Artifact PartitionContests::build(const Program &program, const Configs &winners) {
  for (const Task &task : program.tasks)
    if (const auto why = whyTooLarge(externalBytes(task.buffers), copiesToTune))
      throw VariantFailure(FailureKind::Illegal,
                           concat("the buffers of ", nameOf(task), " ", *why));
  return code.build(program, winners);
}

void PartitionContests::prepare(const Artifact &first) {
  if (const std::optional<std::string> obstacle = whole.prepareBeside(first))
    throw VariantFailure(FailureKind::Illegal, *obstacle);
}

void PartitionContests::check(const Artifact &artifact, bool isPatient) try {
  constexpr double slack = 2, times = 4;
  const Seconds limit =
      isPatient ? whole.limit() : Seconds(std::ceil(slack + times * secondsToCheck));
  if (whole.hold(artifact, limit))
    throw VariantFailure(FailureKind::WrongResult,
                         "it cannot be checked, since its results on test data are rounding noise");
  secondsToCheck = std::max(secondsToCheck, whole.secondsToCheck());
} catch (const VariantFailure &failure) {
  if (isPatient || failure.kind != FailureKind::Timeout)
    throw;
  throw VariantFailure(FailureKind::Illegal,
                       concat("it is far slower; its first call ", failure.what()));
}

void PartitionContests::time(Contest &contest, const Artifact &incumbent,
                             const Artifact &challenger, double seconds) {
  constexpr double slowMicros = 100e3;
  // Loading a model takes longer than a few of its calls, so a turn has several.
  TimingPolicy policy{.minSamples = 1, .seconds = 0.08, .asLibrary = true};
  auto turnOf = [&](const Artifact &artifact, std::vector<double> &times) {
    return [&] {
      times.push_back(median(bench.time(artifact, policy, 4 * whole.limit()).samples));
      policy.minSamples = times.back() > slowMicros ? 1 : 3;
    };
  };
  const auto begun = Clock::now();
  Rounds rounds;
  auto isOver = [&] {
    const int done = rounds.count();
    return bench.machine().emulated || rounds.isSettled() ||
           (done >= fewestRounds && secondsSince(begun) * (done + 1) / done > seconds);
  };
  do
    takeTurns(rounds.count(), turnOf(incumbent, rounds.incumbent),
              turnOf(challenger, rounds.challenger));
  while (!isOver());
  rounds.judge(contest);
}

std::string codeHashOfBoth(const Artifact &incumbent, const Artifact &challenger) {
  return codeHash(incumbent) + codeHash(challenger);
}

} // namespace lowtune
