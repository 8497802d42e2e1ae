#include "measure/Station.h"

#include "core/recipe/RecipeTask.h"
#include "measure/CardLock.h"
#include "measure/CpuRunner.h"
#include "measure/HarshCheck.h"
#include "measure/emulator/Emulator.h"

#include "llvm/ADT/ScopeExit.h"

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
  std::optional<RoundingErrors> rounding;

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
};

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
    state->rounding.reset();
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
    state->rounding.reset();
    state->inputs = drawTestData(state->expectation->subject.buffers, state->expectation->recipe);
    return Done();
  });
  server.on<Check>([=](const Check &request) {
    HostBuffers outputs = state->inputs;
    state->runner->run(request.artifact, outputs);
    std::function<const RoundingErrors &()> rounding;
    if (request.loops)
      rounding = [&]() -> const RoundingErrors & {
        if (!state->rounding)
          state->rounding = measureRounding(*state->expectation, *request.loops);
        return *state->rounding;
      };
    if (const auto why = findMismatch(*state->expectation, state->inputs, outputs, rounding))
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

GpuCounters Station::count(const Artifact &artifact, const std::vector<Buffer> &buffers,
                           std::uint64_t seed, Seconds limit) {
  worker.stop(); // Its memory on the GPU may be needed.
  counter.refresh();
  Machine untraced = where;
  untraced.timer = GpuTimer::Events;
  return call(counter, Count{untraced, artifact, buffers, seed}, limit);
}

} // namespace lowtune
