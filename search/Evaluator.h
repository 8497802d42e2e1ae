// What the driver needs done to the variants of one task.
#pragma once

#include "measure/Builders.h"
#include "measure/Turns.h"

namespace lowtune {

/// There is nothing to check the task's variants against, so it cannot be tuned.
struct ReferenceFailure : std::runtime_error {
  using runtime_error::runtime_error;
};

/// Longer executions average over the flips of a machine's speed, and a control would cost more.
inline constexpr double longestTurnMicros = 4e3;

/// All calls need Evaluator::prepare, again after another evaluator's turn, and throw
/// VariantFailure.
class Tester {
public:
  virtual ~Tester() = default;

  virtual void check(const Artifact &artifact) = 0;
  virtual Timing time(const Artifact &artifact, const TimingPolicy &policy) = 0;
  /// See measure/Turns.h. Gives nothing, and throws no VariantFailure, where it cannot be done or a
  /// variant fails: timing them one by one then shows which.
  virtual std::vector<Timing> timeInTurns(std::span<const Artifact *const> /*variants*/,
                                          const TurnsPolicy & /*policy*/) {
    return {};
  }
};

/// As a tester, it uses its first station.
class Evaluator : public Tester {
public:
  /// How many variants are best built at once.
  virtual int batchSize() const = 0;
  /// Whether variants may be checked and timed while others are being built.
  virtual bool overlaps() const = 0;

  /// Abandons any builds that were started and not finished.
  virtual void startBuilding(const std::vector<std::string> &configs) = 0;
  /// The same, but it may leave out duplicates: see Build::isDuplicate.
  virtual void startBuildingNew(const std::vector<std::string> &configs,
                                const ScheduleHashes & /*known*/) {
    startBuilding(configs);
  }
  virtual std::vector<Build> finishBuilding() = 0;

  /// Gets ready to check and time, which may take long once and is no timing, so it can be called
  /// while variants are built. Throws ReferenceFailure.
  virtual void prepare() {}

  /// Holds a variant to its results on so many sets of harsh data. Throws VariantFailure.
  virtual void checkOnHarshData(const Artifact &artifact, int sets) = 0;

  /// What is stored after the reason for a failure: how to see it without lowtune.
  virtual std::string remarkOnFailure(const std::string & /*config*/) const { return ""; }

  /// How many variants can be tested at once, each on a card of its own.
  virtual int stations() const { return 1; }
  using Work = std::function<void(int job, int station, Tester &tester)>;
  /// See Bench::share.
  virtual void share(int jobs, const Work &work) {
    for (int job = 0; job < jobs; ++job)
      work(job, 0, *this);
  }
};

} // namespace lowtune
