// Evaluates variants in worker processes, against the task's reference.
#pragma once

#include "core/Compiler.h"
#include "measure/Bench.h"
#include "search/Evaluator.h"

#include <atomic>

namespace lowtune {

/// A generous limit for one execution of so many scalar operations, unoptimised.
Seconds executionLimit(double operations, bool emulated);

class WorkerEvaluator final : public Evaluator {
public:
  /// `reference` is not called before `prepare`, so a task that needs no trials costs nothing.
  WorkerEvaluator(const Task &task, Builders &builders, Bench &bench,
                  std::function<Reference()> reference, std::uint64_t seed)
      : task(task), builders(builders), bench(bench), reference(std::move(reference)), seed(seed) {}

  int batchSize() const override;
  bool overlaps() const override { return bench.machine().target.isCuda(); }
  void startBuilding(const std::vector<std::string> &configs) override;
  void startBuildingNew(const std::vector<std::string> &configs,
                        const ScheduleHashes &known) override;
  std::vector<Build> finishBuilding() override { return builders.finish(); }
  void prepare() override;
  void check(const Artifact &artifact) override { checkAt({}, artifact); }
  void checkOnHarshData(const Artifact &artifact, int sets) override;
  Timing time(const Artifact &artifact, const TimingPolicy &policy) override {
    return timeAt({}, artifact, policy);
  }
  std::vector<Timing> timeInTurns(std::span<const Artifact *const> variants,
                                  const TurnsPolicy &policy) override;
  std::string remarkOnFailure(const std::string &config) const override;
  int stations() const override { return bench.stationsInUse(); }
  void share(int jobs, const Work &work) override;

  /// The widest tolerance of the check so far, as a fraction of a result.
  double tolerance() const { return widestTolerance; }
  /// Whether the reference has run, and left the test data as it was.
  bool didNoWork() const { return idle; }

private:
  std::vector<Variant> variantsOf(const std::vector<std::string> &configs) const;
  Seconds limit() const;
  void checkAt(std::optional<int> station, const Artifact &artifact);
  Timing timeAt(std::optional<int> station, const Artifact &artifact, const TimingPolicy &policy);

  const Task &task;
  Builders &builders;
  Bench &bench;
  std::function<Reference()> reference;
  std::uint64_t seed;
  Bench::Prepared prepared;
  double widestTolerance = 0;
  bool idle = false;
  std::atomic<double> firstCheckSeconds = 0; ///< 0 until a variant has passed.
};

} // namespace lowtune
