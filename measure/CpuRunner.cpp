#include "measure/CpuRunner.h"

#include "core/Arena.h"
#include "core/CpuNeeds.h"
#include "core/Error.h"
#include "core/PlanTable.h"
#include "measure/CallSampler.h"
#include "measure/GuardedBuffer.h"
#include "measure/LoadedCode.h"
#include "measure/Processor.h"
#include "measure/TestData.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Alignment.h"

#include <chrono>
#include <fstream>
#include <map>
#include <system_error>
#include <utility>

namespace lowtune {
namespace {

double nowMicros() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(now).count();
}

/// An artifact with its code loaded and its buffers filled. The runtime that libraries ship runs
/// it.
class Instance {
public:
  enum class Purpose : std::uint8_t { Checking, Timing };

  Instance(const Artifact &artifact, const HostBuffers &inputs, Purpose purpose)
      : plan(artifact.plan), inputs(inputs),
        code(artifact, purpose == Purpose::Checking ? LoadedCode::Shares::Reversed
                                                    : LoadedCode::Shares::InOrder),
        table(plan) {
    const CpuNeeds needs = cpuNeedsOf(artifact);
    runnable = {table.view(), code.kernels(), needs.threads, needs.stackBytes};
    frame.resize(runnable.plan.slotCount);
    // What is timed has its temporaries where a library has them. What is checked has guards.
    const Arena arena = layOutArena(plan, LowtuneHostAlignment, [&](const Buffer &buffer) {
      return purpose == Purpose::Timing && buffer.role == BufferRole::Temporary;
    });
    std::byte *const shared = allocateArena(arena.bytes);
    for (int i = 0; i < std::ssize(plan.buffers); ++i) {
      if (arena.offsets[i]) {
        memory.emplace_back(shared + *arena.offsets[i], plan.buffers[i].bytes());
        continue;
      }
      // Weights are read where their file is mapped, as a library reads them.
      if (const std::optional<Blob> &data = plan.buffers[i].data; data && data->file) {
        memory.emplace_back(const_cast<std::byte *>(data->bytes().data()), data->bytes().size());
        continue;
      }
      // A masked access is slow beside a page that faults, and equal offsets alias in the cache.
      const std::size_t padding = purpose == Purpose::Timing ? 4096 + 320 * (i % 12) : 0;
      memory.push_back(guarded.emplace(i, GuardedBuffer(plan.buffers[i].bytes(), padding, i))
                           .first->second.bytes());
      fill(i);
      if (plan.buffers[i].role != BufferRole::Temporary && plan.buffers[i].read &&
          plan.buffers[i].written)
        inPlace.push_back(i);
    }
    for (std::size_t i = 0; i < memory.size(); ++i)
      frame[i] = reinterpret_cast<std::uintptr_t>(memory[i].data());
  }

  /// Idle threads would spin on the cores that compile next.
  ~Instance() { lowtuneClearWorkplace(&workplace); }

  /// Prepares the constants, and gives the microseconds of the call that follows.
  double execute() {
    run(LowtunePreparation);
    const double start = nowMicros();
    run(LowtuneCall);
    const double micros = nowMicros() - start;
    for (const auto &[i, buffer] : guarded)
      if (!buffer.guardsAreIntact())
        throw VariantFailure(FailureKind::WrongResult, concat("wrote outside buffer ", i));
    return micros;
  }

  /// The mean microseconds of `count` executions.
  double sample(int count) {
    if (inPlace.empty()) {
      const double start = nowMicros();
      for (int i = 0; i < count; ++i)
        run(LowtuneCall);
      return (nowMicros() - start) / count;
    }
    // Values that are fed back drift into denormals, so each execution is timed by itself.
    double total = 0;
    for (int i = 0; i < count; ++i) {
      for (int buffer : inPlace)
        fill(buffer);
      const double start = nowMicros();
      run(LowtuneCall);
      total += nowMicros() - start;
    }
    return total / count;
  }

  /// One call. The clock is read once between two launches, so the times add up to the call's.
  void sampleSteps(StepTimes &steps) {
    for (int buffer : inPlace)
      fill(buffer);
    double last = nowMicros();
    StepObserver clock(runnable.plan, [&](std::size_t step) {
      const double now = nowMicros();
      ++steps[step].count;
      steps[step].micros += now - std::exchange(last, now);
    });
    run(LowtuneCall, &clock);
  }

  const LowtunePlan &steps() const { return runnable.plan; }
  std::span<const std::byte> contents(std::size_t buffer) const { return memory[buffer]; }

private:
  std::byte *allocateArena(std::size_t bytes) {
    const LowtuneArenaMemory wanted = lowtuneArenaMemory(bytes);
    std::byte *start = arenaMemory.emplace(wanted.bytes + wanted.alignment, 0, 0).bytes().data();
    std::byte *aligned = start + llvm::offsetToAlignedAddr(start, llvm::Align(wanted.alignment));
    lowtuneAdviseArena(aligned, wanted);
    return aligned;
  }

  void run(LowtunePhase phase, LowtuneObserver *observer = nullptr) {
    if (lowtuneObserveOnCpu(&runnable, phase, frame.data(), &workplace, observer) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot allocate a stack");
  }

  void fill(int index) {
    if (const auto contents = plan.initialContents(index, inputs))
      std::ranges::copy(*contents, memory[index].begin());
    else
      std::ranges::fill(memory[index], poisonOf(plan.buffers[index].element));
  }

  const Plan &plan;
  const HostBuffers &inputs;
  LoadedCode code;
  const PlanTable table;
  LowtuneCpuCode runnable{};
  LowtuneWorkplace workplace{};
  std::vector<std::uint64_t> frame;
  std::optional<GuardedBuffer> arenaMemory;
  std::map<int, GuardedBuffer> guarded;
  std::vector<std::span<std::byte>> memory;
  std::vector<int> inPlace;
};

std::string processorName() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
    if (line.starts_with("model name"))
      return concat(llvm::StringRef(line).split(':').second.trim().str(), " (",
                    hostTarget().cpu.name, ")");
  return hostTarget().cpu.name;
}

class CpuRunner final : public Runner {
public:
  Device device() const override {
    return {.name = processorName(), .timer = "clock", .cache = "warm"};
  }

  void run(const Artifact &artifact, HostBuffers &buffers) override {
    requireProcessor(artifact.target);
    Instance instance(artifact, buffers, Instance::Purpose::Checking);
    instance.execute();
    for (std::size_t i = 0; i < buffers.size(); ++i)
      std::ranges::copy(instance.contents(i), buffers[i].begin());
  }

  Timing time(const Artifact &artifact, const HostBuffers &buffers,
              const TimingPolicy &policy) override {
    constexpr double warmUpMicros = 2e3, longMicros = 50e3, batchMicros = 100;
    auto isHopeless = [&](double micros) {
      return policy.hopelessMicros && micros > *policy.hopelessMicros;
    };
    requireProcessor(artifact.target);
    Instance instance(artifact, buffers, Instance::Purpose::Timing);
    // Starting threads and filling caches is nothing beside a long execution.
    if (const double first = instance.execute(); first > longMicros && isHopeless(first / 2))
      return {{first}};

    // The fastest of the warm-up decides, so that one interruption does not condemn a variant.
    double fastest = std::numeric_limits<double>::infinity();
    int executions = 0;
    double start = nowMicros();
    for (; nowMicros() - start < (executions < 3 ? longMicros : warmUpMicros); ++executions)
      fastest = std::min(fastest, instance.sample(1));
    if (isHopeless(fastest))
      return {{fastest}};

    const int batch =
        std::max(1, static_cast<int>(batchMicros * executions / (nowMicros() - start)));
    Timing timing;
    start = nowMicros();
    while (std::ssize(timing.samples) < policy.minSamples ||
           (std::ssize(timing.samples) < policy.maxSamples &&
            nowMicros() - start < policy.seconds * 1e6))
      timing.samples.push_back(instance.sample(batch));
    return timing;
  }

  CallTimes timeLaunches(const Artifact &artifact, const HostBuffers &buffers,
                         const TimingPolicy &policy) override {
    constexpr double warmUpMicros = 1e3;
    requireProcessor(artifact.target);
    Instance instance(artifact, buffers, Instance::Purpose::Timing);
    const double first = instance.execute(), start = nowMicros();
    while (first + nowMicros() - start < warmUpMicros)
      instance.sample(1);
    return sampleCalls(instance.steps(), policy, std::bind_front(&Instance::sampleSteps, &instance),
                       [&] { return instance.sample(1); });
  }

private:
  /// Asking the processor is slow in a virtual machine, and most artifacts have the same target.
  void requireProcessor(const Target &target) {
    if (target.cpu == lastFit)
      return;
    requireProcessorFor(target);
    lastFit = target.cpu;
  }

  std::optional<Cpu> lastFit;
};

} // namespace

std::unique_ptr<Runner> makeCpuRunner() { return std::make_unique<CpuRunner>(); }

} // namespace lowtune
