#include "measure/CpuInstance.h"

#include "core/Arena.h"
#include "core/CpuNeeds.h"
#include "core/Error.h"
#include "measure/Processor.h"
#include "measure/TestData.h"

#include "llvm/Support/Alignment.h"

#include <chrono>
#include <system_error>
#include <utility>

namespace lowtune {

double nowMicros() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(now).count();
}

/// Asking the processor is slow in a virtual machine, and most artifacts have the same target.
static void requireProcessor(const Target &target) {
  thread_local std::optional<Cpu> lastFit;
  if (target.cpu != lastFit)
    requireProcessorFor(target);
  lastFit = target.cpu;
}

CpuInstance::CpuInstance(const Artifact &artifact, const HostBuffers &inputs, Purpose purpose,
                         CpuInstance *host)
    : plan(artifact.plan), inputs(inputs),
      code(artifact, purpose == Purpose::Checking ? LoadedCode::Shares::Reversed
                                                  : LoadedCode::Shares::InOrder),
      table(plan), workplace(host ? host->workplace : ownWorkplace) {
  requireProcessor(artifact.target);
  const CpuNeeds needs = cpuNeedsOf(artifact);
  runnable = {table.view(), code.kernels(), needs.threads, needs.stackBytes};
  placeBuffers(purpose, host);
  frame.resize(runnable.plan.slotCount);
  for (std::size_t i = 0; i < memory.size(); ++i)
    frame[i] = reinterpret_cast<std::uintptr_t>(memory[i].data());
}

void CpuInstance::placeBuffers(Purpose purpose, const CpuInstance *host) {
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
    if (plan.buffers[i].role != BufferRole::Temporary && plan.buffers[i].read &&
        plan.buffers[i].written)
      inPlace.push_back(i);
    if (host && plan.buffers[i].isExternal()) {
      memory.push_back(host->memory[i]);
      if (plan.buffers[i].written)
        fill(i);
      continue;
    }
    // A masked access is slow beside a page that faults, and equal offsets alias in the cache.
    const std::size_t padding = purpose == Purpose::Timing ? 4096 + 320 * (i % 12) : 0;
    memory.push_back(guarded.emplace(i, GuardedBuffer(plan.buffers[i].bytes(), padding, i))
                         .first->second.bytes());
    guarded.at(i).populate();
    fill(i);
  }
}

double CpuInstance::execute() {
  run(LowtunePreparation);
  const double start = nowMicros();
  run(LowtuneCall);
  const double micros = nowMicros() - start;
  for (const auto &[i, buffer] : guarded)
    if (!buffer.guardsAreIntact())
      throw VariantFailure(FailureKind::WrongResult, concat("wrote outside buffer ", i));
  return micros;
}

void CpuInstance::keepCold(std::span<const int> buffers) {
  for (const int buffer : buffersToEvict(plan, buffers))
    cold.push_back(memory[buffer]);
}

double CpuInstance::sample(int count) {
  if (inPlace.empty() && cold.empty()) {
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
    evict(cold, workplace.team);
    const double start = nowMicros();
    run(LowtuneCall);
    total += nowMicros() - start;
  }
  return total / count;
}

void CpuInstance::sampleSteps(StepTimes &steps) {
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

std::byte *CpuInstance::allocateArena(std::size_t bytes) {
  const LowtuneArenaMemory wanted = lowtuneArenaMemory(bytes);
  std::byte *start = arenaMemory.emplace(wanted.bytes + wanted.alignment, 0, 0).bytes().data();
  std::byte *aligned = start + llvm::offsetToAlignedAddr(start, llvm::Align(wanted.alignment));
  lowtuneAdviseArena(aligned, wanted);
  return aligned;
}

void CpuInstance::run(LowtunePhase phase, LowtuneObserver *observer) {
  if (lowtuneObserveOnCpu(&runnable, phase, frame.data(), &workplace, observer) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot allocate a stack");
}

void CpuInstance::fill(int index) {
  if (const auto contents = plan.initialContents(index, inputs))
    std::copy_n(contents->data(), contents->size(), memory[index].data()); // A memmove.
  else
    std::memset(memory[index].data(), static_cast<int>(poisonOf(plan.buffers[index].element)),
                memory[index].size());
}

} // namespace lowtune
