#include "measure/Station.h"

#include "core/recipe/RecipeTask.h"
#include "measure/CardLock.h"
#include "measure/CpuRunner.h"
#include "measure/HarshCheck.h"
#include "measure/Probes.h"
#include "measure/emulator/Emulator.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"

#include <map>

namespace lowtune {
namespace {

struct ProbeGpu {
  using Reply = GpuProbe;
};
struct Describe {
  using Reply = Device;
  Machine machine;
};
struct Execute {
  using Reply = HostBuffers;
  Machine machine;
  Artifact artifact;
  HostBuffers buffers;
};
struct Expect {
  using Reply = Expectation;
  Machine machine;
  CheckSubject subject;
  Artifact reference;
  std::uint64_t seed = 0;
};
struct Adopt {
  using Reply = Done;
  Machine machine;
  std::shared_ptr<const Expectation> expectation;
};
struct Check {
  using Reply = Done;
  Artifact artifact;
  std::optional<PlainLoops> loops = std::nullopt; ///< With these, rounding errors are measured.
};
struct CheckOnHarshData {
  using Reply = Done;
  Artifact artifact;
  Task task;
  int sets = 0;
};
struct Time {
  using Reply = Timing;
  Artifact artifact;
  TimingPolicy policy;
};
struct TimeOnCpu {
  using Reply = std::vector<Timing>;
  std::vector<Artifact> variants;
  TurnsPolicy policy;
  std::vector<int> coldBuffers;
};
struct TimeLaunches {
  using Reply = CallTimes;
  Machine machine;
  Artifact artifact;
  std::vector<Buffer> buffers;
  DataRecipe data;
  TimingPolicy policy;
};
struct ExtendRoofs {
  using Reply = Roofs;
  Machine machine;
  Roofs known;
  std::vector<std::int64_t> workingSets;
};
struct Count {
  using Reply = GpuCounters;
  Machine machine;
  Artifact artifact;
  std::vector<Buffer> buffers;
  std::uint64_t seed = 0;
};

/// What a worker keeps between requests. It serves one machine all its life.
struct WorkerState {
  std::unique_ptr<Runner> runner;
  std::shared_ptr<const Expectation> expectation;
  HostBuffers inputs;
  std::map<Draws, RoundingErrors> rounding;

  /// More draws only allow more, so they are spared where the first one excuses the outputs.
  std::optional<std::string> mismatchOf(const HostBuffers &outputs,
                                        const std::optional<PlainLoops> &loops) {
    if (!loops)
      return findMismatch(*expectation, inputs, outputs);
    auto mismatchAfter = [&](Draws draws) {
      return findMismatch(*expectation, inputs, outputs, [&]() -> const RoundingErrors & {
        if (!rounding.contains(draws))
          rounding[draws] = measureRounding(*expectation, *loops, draws);
        return rounding[draws];
      });
    };
    const bool hasMore = drawsFor(*loops) > 1;
    if (hasMore && !rounding.contains(Draws::All) && !mismatchAfter(Draws::One))
      return std::nullopt;
    rounding.erase(Draws::One);
    return mismatchAfter(Draws::All);
  }

  Runner &open(const Machine &machine) {
    if (runner)
      return *runner;
    if (machine.toolkit)
      adoptToolkitSearch(*machine.toolkit);
    if (!machine.target.isCuda())
      runner = makeCpuRunner();
    else if (machine.emulated)
      runner = makeEmulator(machine.target.sm);
    else
      runner = makeCudaRunner(machine.timer, machine.cards.at(0).ordinal);
    return *runner;
  }

  std::unique_ptr<Probes> probesFor(const Machine &machine) {
    if (!machine.target.isCuda())
      return makeCpuProbes(machine.target);
    return machine.emulated ? makeDataSheet(machine.target)
                            : makeGpuProbes(open(machine), machine.target);
  }
};

Roofs extend(Roofs roofs, const std::vector<std::int64_t> &workingSets, Probes &probes) {
  if (roofs.f32FlopsPerSecond == 0) {
    roofs.f32FlopsPerSecond = probes.flops(Scalar::F32);
    roofs.f64FlopsPerSecond = probes.flops(Scalar::F64);
  }
  for (const std::int64_t bytes : workingSets)
    roofs.bandwidths.push_back({bytes, probes.bandwidth(bytes)});
  std::ranges::sort(roofs.bandwidths, {}, &Bandwidth::workingSet);
  // Less memory is no slower, so a rate below that of a larger set was disturbed.
  double ofLarger = 0;
  for (Bandwidth &own : llvm::reverse(roofs.bandwidths))
    own.bytesPerSecond = ofLarger = std::max(own.bytesPerSecond, ofLarger);
  return roofs;
}

constexpr Seconds driverLimit{120};

} // namespace

void serveBench(Server &server) {
  const auto state = std::make_shared<WorkerState>();
  server.on<ProbeGpu>([](ProbeGpu) { return probeGpu(); });
  server.on<Describe>(
      [=](const Describe &request) { return state->open(request.machine).device(); });
  server.on<Execute>([=](Execute request) {
    state->open(request.machine).run(request.artifact, request.buffers);
    return std::move(request.buffers);
  });
  server.on<Expect>([=](const Expect &request) {
    state->expectation = {};
    state->inputs.clear();
    state->rounding.clear();
    return expect(request.subject, request.seed, [&](HostBuffers &data) {
      if (request.reference.target.isCuda())
        state->open(request.machine).run(request.reference, data);
      else
        makeCpuRunner()->run(request.reference, data);
    });
  });
  server.on<Adopt>([=](Adopt request) {
    state->open(request.machine);
    state->expectation = std::move(request.expectation);
    state->rounding.clear();
    state->inputs = drawTestData(state->expectation->subject.buffers, state->expectation->recipe);
    return Done();
  });
  server.on<Check>([=](const Check &request) {
    HostBuffers outputs = state->inputs;
    state->runner->run(request.artifact, outputs);
    if (const auto why = state->mismatchOf(outputs, request.loops))
      throw VariantFailure(FailureKind::WrongResult, *why);
    return Done();
  });
  server.on<CheckOnHarshData>([=](const CheckOnHarshData &request) {
    HarshCheck check(request.task, state->expectation->recipe.seed, request.sets);
    if (const auto why = check.findFault(
            state->inputs, [&](HostBuffers &data) { state->runner->run(request.artifact, data); }))
      throw VariantFailure(FailureKind::WrongResult, *why);
    return Done();
  });
  server.on<Time>([=](const Time &request) {
    return state->runner->time(request.artifact, state->inputs, request.policy);
  });
  server.on<TimeOnCpu>([=](const TimeOnCpu &request) {
    return timeOnCpu(request.variants, state->inputs, request.policy, request.coldBuffers);
  });
  server.on<TimeLaunches>([=](const TimeLaunches &request) {
    return state->open(request.machine)
        .timeLaunches(request.artifact, drawTestData(request.buffers, request.data),
                      request.policy);
  });
  server.on<ExtendRoofs>([=](const ExtendRoofs &request) {
    return extend(request.known, request.workingSets, *state->probesFor(request.machine));
  });
  server.on<Count>([=](const Count &request) {
    return state->open(request.machine)
        .count(request.artifact, drawTestData(request.buffers, {request.seed}));
  });
}

GpuProbe findGpu() {
  try {
    return againIfKilled([] { return Worker().call(ProbeGpu(), driverLimit); });
  } catch (const VariantFailure &failure) {
    return {.problem = concat("the CUDA driver ", failure.what())};
  }
}

template <typename Request>
typename Request::Reply Station::call(Worker &process, const Request &request, Seconds limit) {
  std::optional<CardLock> lock;
  if (!where.cards.empty())
    lock.emplace(where.cards.front().busId);
  // A request that nobody waits for must not go on using the card.
  const llvm::scope_exit abandon([&] {
    if (process.isBusy())
      process.stop();
  });
  return process.call(request, limit);
}

template <typename Request>
typename Request::Reply Station::tryVariant(const Expected &expected, const Request &request,
                                            Seconds limit) {
  try {
    return againIfKilled([&] {
      adopt(expected);
      return call(worker, request, limit);
    });
  } catch (const VariantFailure &) {
    // A card that is lost looks like a kernel's fault, until a new worker cannot open it.
    adopt(expected);
    throw;
  }
}

template <typename Request>
typename Request::Reply Station::callAlone(const Request &request, Seconds limit) {
  allowTracing(true);
  return againIfKilled([&] {
    if (worker.refresh())
      adopted.reset();
    return call(worker, request, limit);
  });
}

void Station::stop() {
  worker.stop();
  counter.stop();
}

void Station::allowTracing(bool allowed) {
  if (where.cards.empty() || where.timer == GpuTimer::Events || allowed == mayTrace)
    return;
  mayTrace = allowed;
  worker.stop();
  adopted.reset();
}

Machine Station::workersMachine() const {
  Machine machine = where;
  if (!mayTrace)
    machine.timer = GpuTimer::Events;
  return machine;
}

Device Station::device() {
  if (!where.target.isCuda())
    return makeCpuRunner()->device();
  allowTracing(true);
  return againIfKilled([&] { return call(worker, Describe{where}, driverLimit); });
}

HostBuffers Station::run(Artifact artifact, HostBuffers buffers) {
  return call(worker, Execute{workersMachine(), std::move(artifact), std::move(buffers)}, noLimit);
}

Expectation Station::runReference(const CheckSubject &subject, const Artifact &reference,
                                  std::uint64_t seed, Seconds limit) {
  adopted.reset();
  const Expect request{workersMachine(), subject, reference, seed};
  return againIfKilled([&] {
    worker.refresh();
    return reference.target.isCuda() ? call(worker, request, limit) : worker.call(request, limit);
  });
}

void Station::adopt(const Expected &expected) {
  constexpr Seconds limit{1800};
  if (!worker.refresh() && adopted.lock() == expected)
    return;
  adopted.reset();
  try {
    againIfKilled([&] { call(worker, Adopt{workersMachine(), expected}, limit); });
  } catch (const VariantFailure &failure) {
    // No variant has run yet, so none is to blame.
    throw std::runtime_error(concat("cannot set up the test data: the worker ", failure.what()));
  }
  adopted = expected;
}

void Station::check(const Expected &expected, const Artifact &artifact, Seconds limit) {
  tryVariant(expected, Check{artifact}, limit);
}

void Station::checkAgainstWide(const Expected &expected, const Artifact &artifact, PlainLoops loops,
                               Seconds limit) {
  tryVariant(expected, Check{artifact, std::move(loops)}, limit);
}

void Station::checkOnHarshData(const Expected &expected, const Artifact &artifact, const Task &task,
                               int sets, Seconds limit) {
  tryVariant(expected, CheckOnHarshData{artifact, task, sets}, limit);
}

Timing Station::time(const Expected &expected, const Artifact &artifact, const TimingPolicy &policy,
                     Seconds limit) {
  allowTracing(!policy.asLibrary);
  return tryVariant(expected, Time{artifact, policy}, limit);
}

std::vector<Timing> Station::timeOnCpu(const Expected &expected, std::vector<Artifact> variants,
                                       const TurnsPolicy &policy,
                                       const std::vector<int> &coldBuffers, Seconds limit) {
  return tryVariant(expected, TimeOnCpu{std::move(variants), policy, coldBuffers}, limit);
}

CallTimes Station::timeLaunches(const Artifact &artifact, const std::vector<Buffer> &buffers,
                                const DataRecipe &data, const TimingPolicy &policy, Seconds limit) {
  return callAlone(TimeLaunches{where, artifact, buffers, data, policy}, limit);
}

Roofs Station::extendRoofs(const Roofs &known, const std::vector<std::int64_t> &workingSets,
                           Seconds limit) {
  return callAlone(ExtendRoofs{where, known, workingSets}, limit);
}

GpuCounters Station::count(const Artifact &artifact, const std::vector<Buffer> &buffers,
                           std::uint64_t seed, Seconds limit) {
  worker.stop(); // Its memory on the GPU may be needed.
  counter.refresh();
  Machine untraced = where;
  untraced.timer = GpuTimer::Events;
  return call(counter, Count{untraced, artifact, buffers, seed}, limit);
}

} // namespace lowtune
