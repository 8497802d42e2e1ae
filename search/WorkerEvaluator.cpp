#include "search/WorkerEvaluator.h"

#include "core/Mantissa.h"
#include "core/Memory.h"
#include "core/recipe/RecipeCompiler.h"

#include <cmath>

namespace lowtune {

Seconds executionLimit(double operations, bool emulated) {
  return std::min(noLimit, Seconds(std::ceil(30 + operations * (emulated ? 2e-6 : 5e-8))));
}

int WorkerEvaluator::batchSize() const {
  // Without overlap every batch ends with idle workers, which a longer one makes up for.
  return overlaps() ? std::max(builders.jobs(), stations())
                    : std::clamp(2 * builders.jobs(), 1, 16);
}

void WorkerEvaluator::prepare() {
  if (bench.resume(prepared))
    return;
  try {
    const Reference plain = reference();
    prepared =
        bench.prepare(subjectOf(task, plain.sampled), plain.artifact, seed,
                      6 * executionLimit(task.operations, /*emulated=*/false), task.coldBuffers);
    const std::shared_ptr<const Expectation> expectation = prepared.lock();
    idle = expectation->changesNothing;
    for (std::size_t b = 0; b < task.buffers.size(); ++b) {
      // The one ulp that an 8-bit result may be off says nothing about the length of its sums.
      const Scalar type = task.buffers[b].element;
      const double ulp = isFp8(type) ? std::ldexp(1, -mantissaBits(type)) : 0;
      widestTolerance = std::max(widestTolerance, expectation->buffers[b].relative - ulp);
    }
  } catch (const VariantFailure &failure) {
    throw ReferenceFailure(
        concat("the plain, untuned loops failed on test data: ", failure.what()));
  }
}

std::vector<Variant> WorkerEvaluator::variantsOf(const std::vector<std::string> &configs) const {
  std::vector<Variant> variants;
  variants.reserve(configs.size());
  for (const std::string &config : configs)
    variants.push_back({task, bench.machine().target, config});
  return variants;
}

void WorkerEvaluator::startBuilding(const std::vector<std::string> &configs) {
  builders.start(variantsOf(configs));
}

void WorkerEvaluator::startBuildingNew(const std::vector<std::string> &configs,
                                       const ScheduleHashes &known) {
  builders.start(variantsOf(configs), task.recipe ? std::nullopt : std::optional(known));
}

/// Once one variant has passed, another that takes far longer is not worth waiting for.
Seconds WorkerEvaluator::limit() const {
  const Seconds most = executionLimit(task.operations, bench.machine().emulated);
  return firstCheckSeconds > 0 ? std::min(most, Seconds(std::ceil(10 + 20 * firstCheckSeconds)))
                               : most;
}

void WorkerEvaluator::checkAt(std::optional<int> station, const Artifact &artifact) {
  const auto start = Clock::now();
  try {
    bench.check(artifact, limit(), station);
  } catch (const VariantFailure &mismatch) {
    bench.appeal(artifact, mismatch, task,
                 limit() + 6 * executionLimit(task.operations, /*emulated=*/false), station);
  }
  if (firstCheckSeconds == 0)
    firstCheckSeconds = secondsSince(start);
}

void WorkerEvaluator::checkOnHarshData(const Artifact &artifact, int sets) {
  // A CPU may take a hundred times as long for subnormal numbers.
  bench.checkOnHarshData(artifact, task, sets,
                         sets * executionLimit(task.operations, bench.machine().emulated));
}

std::string WorkerEvaluator::remarkOnFailure(const std::string &config) const {
  return task.recipe
             ? concat(stockCommandsHeading, stockCommands(task, bench.machine().target, config))
             : "";
}

Timing WorkerEvaluator::timeAt(std::optional<int> station, const Artifact &artifact,
                               const TimingPolicy &policy) {
  return bench.time(artifact, policy, limit() * 4, station);
}

std::vector<Timing> WorkerEvaluator::timeInTurns(std::span<const Artifact *const> variants,
                                                 const TurnsPolicy &policy) try {
  // Each variant may hold a packed copy of the buffers.
  constexpr double mostBytes = 64 << 20;
  // The threads of a recipe's variant would go on spinning in the turn of the next.
  if (bench.machine().target.isCuda() || task.recipe || externalBytes(task.buffers) > mostBytes)
    return {};
  std::vector<Artifact> copies;
  for (const Artifact *variant : variants)
    copies.push_back(*variant);
  return bench.timeInTurns(std::move(copies), policy, limit() * 4);
} catch (const VariantFailure &) {
  return {};
}

void WorkerEvaluator::share(int jobs, const Work &work) {
  struct AtStation final : Tester {
    AtStation(WorkerEvaluator &owner, int station) : owner(owner), station(station) {}
    void check(const Artifact &artifact) override { owner.checkAt(station, artifact); }
    Timing time(const Artifact &artifact, const TimingPolicy &policy) override {
      return owner.timeAt(station, artifact, policy);
    }
    std::vector<Timing> timeInTurns(std::span<const Artifact *const> variants,
                                    const TurnsPolicy &policy) override {
      return owner.timeInTurns(variants, policy);
    }
    WorkerEvaluator &owner;
    int station;
  };
  bench.share(jobs, [&](int job, int station) {
    AtStation tester(*this, station);
    work(job, station, tester);
  });
}

} // namespace lowtune
