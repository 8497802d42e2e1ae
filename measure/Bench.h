// Runs, checks and times artifacts on a machine, with one station for each of its cards.
#pragma once

#include "measure/Station.h"

#include <deque>
#include <list>

namespace llvm {
class ThreadPoolInterface;
} // namespace llvm

namespace lowtune {

/// Faults of the artifact are thrown as VariantFailure, after which the bench can be used again.
/// A card that fails is given up with a notice, unless it is the last.
class Bench {
public:
  using Prepared = std::weak_ptr<const Expectation>;

  /// Of the references' results, the latest `keptBytes` are kept for `resume`.
  explicit Bench(Machine machine, std::size_t keptBytes = 1 << 30);
  ~Bench();

  const Machine &machine() const { return where; }
  Device device();

  /// Executes the artifact on the caller's data.
  HostBuffers run(Artifact artifact, HostBuffers buffers);

  /// Runs the reference on the CPU. Later checks and timings use its data and its results.
  /// A reference for a GPU runs on the machine. See Task::coldBuffers.
  Prepared prepare(const CheckSubject &subject, const Artifact &reference, std::uint64_t seed,
                   Seconds limit, std::vector<int> coldBuffers = {});
  /// Goes back to what an earlier `prepare` gave. False where that has been dropped to save memory.
  bool resume(const Prepared &earlier);

  /// These take the first station, unless `share` has given them one.
  void check(const Artifact &artifact, Seconds limit, std::optional<int> station = std::nullopt);
  /// For an artifact that `check` has refused with `mismatch`. Returns where it is no further from
  /// a wider reference than `loops` may be. Throws `mismatch` again where that cannot be found out.
  void appeal(const Artifact &artifact, const VariantFailure &mismatch, const PlainLoops &loops,
              Seconds limit, std::optional<int> station = std::nullopt);
  /// See HarshCheck. `task` is the one that was prepared.
  void checkOnHarshData(const Artifact &artifact, const Task &task, int sets, Seconds limit);
  Timing time(const Artifact &artifact, const TimingPolicy &policy, Seconds limit,
              std::optional<int> station = std::nullopt);
  /// Only on the CPU: see Turns.h.
  std::vector<Timing> timeInTurns(std::vector<Artifact> variants, const TurnsPolicy &policy,
                                  Seconds limit);
  /// Needs no `prepare`: it draws the data for the external `buffers`.
  CallTimes timeLaunches(const Artifact &artifact, const std::vector<Buffer> &buffers,
                         const DataRecipe &data, const TimingPolicy &policy, Seconds limit);
  /// Adds the bandwidth of each working set, as in Probes, and the arithmetic where that is 0.
  Roofs extendRoofs(const Roofs &known, const std::vector<std::int64_t> &workingSets,
                    Seconds limit);
  /// Needs no `prepare`, and uses a process of its own, in which nothing is traced or timed. Throws
  /// std::runtime_error where there are no counters to be had.
  GpuCounters count(const Artifact &artifact, const std::vector<Buffer> &buffers,
                    std::uint64_t seed, Seconds limit);

  int stationsInUse() const { return static_cast<int>(inUse.size()); }
  /// Does the jobs side by side, each in a thread and with a station of its own. A job whose card
  /// fails starts again on another.
  void share(int jobs, const std::function<void(int job, int station)> &work);

private:
  struct Subject {
    Station::Expected expected;
    std::vector<int> coldBuffers;
  };
  const Station::Expected &expected() const { return subjects.front().expected; }

  void onOne(std::optional<int> station, const std::function<void(Station &)> &work);
  void giveUpOrThrow(int station, const std::exception_ptr &error);

  Machine where;
  std::size_t keptBytes;
  /// The threads last, since a worker dies with the thread that started it.
  std::unique_ptr<llvm::ThreadPoolInterface> threads;
  std::deque<Station> stations;
  std::vector<int> inUse;
  /// Kept here so that a new worker need not run a reference again. The one in use comes first.
  std::list<Subject> subjects;
};

} // namespace lowtune
