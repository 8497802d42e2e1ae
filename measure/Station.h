// A worker that runs, checks and times artifacts on the CPU, in the emulator or on one card, as its
// parent sees it.
#pragma once

#include "core/codegen/Toolkit.h"
#include "lowtune/values/CallProfile.h"
#include "measure/Turns.h"
#include "measure/WideCheck.h"
#include "measure/Worker.h"
#include "measure/cuda/CudaRunner.h"

namespace lowtune {

/// Where artifacts run.
struct Machine {
  Target target;
  bool emulated = false;
  GpuTimer timer = GpuTimer::Automatic;
  /// All of one model. Empty unless the target is a GPU that is in this computer, and not emulated.
  std::vector<Card> cards = {};
  /// With cards: where their workers find CUPTI.
  std::optional<ToolkitSearch> toolkit = {};
};

/// Each call has the card to itself. A fault of the artifact is thrown as VariantFailure, after
/// which the station can be used again, and one of the machine as std::runtime_error.
class Station {
public:
  using Expected = std::shared_ptr<const Expectation>;

  /// The machine has one card at most.
  explicit Station(Machine machine) : where(std::move(machine)) {}

  const Machine &machine() const { return where; }
  void stop();
  /// Makes every later worker take this timer, so that none settles on another.
  void pinTimer(GpuTimer timer) { where.timer = timer; }

  // See Bench.
  Device device();
  HostBuffers run(Artifact artifact, HostBuffers buffers);
  Expectation runReference(const CheckSubject &subject, const Artifact &reference,
                           std::uint64_t seed, Seconds limit);
  /// Has the worker draw the test data, unless it holds them already.
  void adopt(const Expected &expected);
  void check(const Expected &expected, const Artifact &artifact, Seconds limit);
  void checkAgainstWide(const Expected &expected, const Artifact &artifact, PlainLoops loops,
                        Seconds limit);
  void checkOnHarshData(const Expected &expected, const Artifact &artifact, const Task &task,
                        int sets, Seconds limit);
  Timing time(const Expected &expected, const Artifact &artifact, const TimingPolicy &policy,
              Seconds limit);
  std::vector<Timing> timeOnCpu(const Expected &expected, std::vector<Artifact> variants,
                                const TurnsPolicy &policy, const std::vector<int> &coldBuffers,
                                Seconds limit);
  CallTimes timeLaunches(const Artifact &artifact, const std::vector<Buffer> &buffers,
                         const DataRecipe &data, const TimingPolicy &policy, Seconds limit);
  Roofs extendRoofs(const Roofs &known, const std::vector<std::int64_t> &workingSets,
                    Seconds limit);
  GpuCounters count(const Artifact &artifact, const std::vector<Buffer> &buffers,
                    std::uint64_t seed, Seconds limit);

private:
  template <typename Request>
  typename Request::Reply call(Worker &process, const Request &request, Seconds limit);
  template <typename Request>
  typename Request::Reply tryVariant(const Expected &expected, const Request &request,
                                     Seconds limit);
  /// For a request that needs none of the worker's test data.
  template <typename Request>
  typename Request::Reply callAlone(const Request &request, Seconds limit);

  /// Replaces the worker if it is of the other sort.
  void allowTracing(bool allowed);
  Machine workersMachine() const;

  Machine where;
  bool mayTrace = true;
  Worker worker, counter;
  std::weak_ptr<const Expectation> adopted;
};

/// Asks a worker, so that CUDA is never initialised in this process.
GpuProbe findGpu();

/// Adds the handlers that Station and findGpu talk to.
void serveBench(Server &server);

} // namespace lowtune
