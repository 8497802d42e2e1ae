#include "measure/CpuRunner.h"

#include "core/Arena.h"
#include "core/Error.h"
#include "core/PlanTable.h"
#include "measure/GuardedBuffer.h"
#include "measure/LoadedCode.h"
#include "measure/TestData.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Alignment.h"

#include <chrono>
#include <cstring>
#include <fstream>
#include <map>
#include <sys/mman.h>

namespace lowtune {
namespace {

double nowMicros() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(now).count();
}

/// An artifact with its code loaded and its buffers filled.
class Instance {
public:
  enum class Purpose : std::uint8_t { Checking, Timing };

  Instance(const Artifact &artifact, const HostBuffers &inputs, Purpose purpose)
      : plan(artifact.plan), inputs(inputs), code(artifact), purpose(purpose) {
    // What is timed has its temporaries where a library has them. What is checked has guards.
    const Arena arena = layOutArena(plan, 64, [&](const Buffer &buffer) {
      return purpose == Purpose::Timing && buffer.role == BufferRole::Temporary;
    });
    std::byte *const shared = allocateArena(arena.bytes);
    for (int i = 0; i < std::ssize(plan.buffers); ++i) {
      if (arena.offsets[i]) {
        memory.emplace_back(shared + *arena.offsets[i], plan.buffers[i].bytes());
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
    spreadThreads(artifact.target.threads);
  }

  /// For timing it also notes the calls, so that `replay` is free of the cost of reading the plan.
  /// Gives the microseconds that it took after the constants were prepared.
  double execute() {
    double start = nowMicros();
    auto launch = [&](const Launch &step, std::span<const std::int64_t> counters) {
      Call call{code.kernel(step.kernel), {}, {counters.begin(), counters.end()}};
      for (int buffer : step.buffers)
        call.buffers.push_back(memory.at(buffer).data());
      call.function(call.buffers.data(), call.counters.data());
      if (step.once)
        start = nowMicros();
      else if (purpose == Purpose::Timing)
        calls.push_back(std::move(call));
    };
    lowtune::execute(plan, launch, [&](int buffer) {
      std::int64_t bound = 0;
      std::memcpy(&bound, memory.at(buffer).data(), sizeof bound);
      return bound;
    });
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
        replay();
      return (nowMicros() - start) / count;
    }
    // Values that are fed back drift into denormals, so each execution is timed by itself.
    double total = 0;
    for (int i = 0; i < count; ++i) {
      for (int buffer : inPlace)
        fill(buffer);
      const double start = nowMicros();
      replay();
      total += nowMicros() - start;
    }
    return total / count;
  }

  std::span<const std::byte> contents(std::size_t buffer) const { return memory[buffer]; }

private:
  struct Call {
    LoadedCode::Function function;
    std::vector<void *> buffers;
    std::vector<std::int64_t> counters;
  };

  std::byte *allocateArena(std::size_t bytes) {
    const bool isHuge = bytes >= hugeArena;
    const std::size_t alignment = isHuge ? hugePage : 64, size = llvm::alignTo(bytes, alignment);
    std::byte *start = arenaMemory.emplace(size + alignment, 0, 0).bytes().data();
    std::byte *aligned = start + llvm::offsetToAlignedAddr(start, llvm::Align(alignment));
    if (isHuge)
      madvise(aligned, size, MADV_HUGEPAGE);
    return aligned;
  }

  void replay() const {
    for (const Call &call : calls)
      call.function(call.buffers.data(), call.counters.data());
  }

  void fill(int index) {
    const Buffer &buffer = plan.buffers[index];
    const std::span to = memory[index];
    const Bytes *from = buffer.isExternal() ? &inputs.at(index) : buffer.data.get();
    if (!from)
      std::ranges::fill(to, poisonOf(buffer.element));
    else if (from->size() == to.size())
      std::copy(from->begin(), from->end(), to.begin());
    else
      throw InternalError(
          concat("buffer ", index, " has ", to.size(), " bytes, its contents ", from->size()));
  }

  const Plan &plan;
  const HostBuffers &inputs;
  LoadedCode code;
  Purpose purpose;
  std::optional<GuardedBuffer> arenaMemory;
  std::map<int, GuardedBuffer> guarded;
  std::vector<std::span<std::byte>> memory;
  std::vector<int> inPlace;
  std::vector<Call> calls;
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
};

} // namespace

std::unique_ptr<Runner> makeCpuRunner() { return std::make_unique<CpuRunner>(); }

} // namespace lowtune
