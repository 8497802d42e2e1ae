// An artifact with its code loaded and its buffers filled. The runtime that libraries ship runs it.
#pragma once

#include "core/PlanTable.h"
#include "measure/CallSampler.h"
#include "measure/Eviction.h"
#include "measure/GuardedBuffer.h"
#include "measure/LoadedCode.h"

#include <map>

namespace lowtune {

double nowMicros();

class CpuInstance {
public:
  enum class Purpose : std::uint8_t { Checking, Timing };

  /// A `host` is another variant of the same task, which lends its threads and external buffers,
  /// and must outlive this one. Throws InputError where the processor cannot run the code.
  CpuInstance(const Artifact &artifact, const HostBuffers &inputs, Purpose purpose,
              CpuInstance *host = nullptr);
  CpuInstance(const CpuInstance &) = delete;
  /// Idle threads would spin on the cores that compile next.
  ~CpuInstance() { lowtuneClearWorkplace(&ownWorkplace); }

  /// Prepares the constants, and gives the microseconds of the call that follows.
  double execute();
  /// Has `sample` find these buffers, and what was prepared from them, in memory.
  void keepCold(std::span<const int> buffers);
  /// The mean microseconds of `count` executions.
  double sample(int count);
  /// One call. The clock is read once between two launches, so the times add up to the call's.
  void sampleSteps(StepTimes &steps);

  const LowtunePlan &steps() const { return runnable.plan; }
  std::span<const std::byte> contents(std::size_t buffer) const { return memory[buffer]; }

private:
  void placeBuffers(Purpose purpose, const CpuInstance *host);
  std::byte *allocateArena(std::size_t bytes);
  void run(LowtunePhase phase, LowtuneObserver *observer = nullptr);
  void fill(int index);

  const Plan &plan;
  const HostBuffers &inputs;
  LoadedCode code;
  const PlanTable table;
  LowtuneCpuCode runnable{};
  LowtuneWorkplace ownWorkplace{};
  LowtuneWorkplace &workplace;
  std::vector<std::uint64_t> frame;
  std::optional<GuardedBuffer> arenaMemory;
  std::map<int, GuardedBuffer> guarded;
  std::vector<std::span<std::byte>> memory;
  std::vector<int> inPlace;
  Regions cold;
};

} // namespace lowtune
