#include "core/PlanTable.h"

#include "core/Error.h"

#include <algorithm>
#include <numeric>

namespace lowtune {
namespace {

std::vector<LowtuneOperand> slotForEach(const Plan &plan) {
  std::vector<LowtuneOperand> places(plan.buffers.size());
  for (std::int64_t i = 0; i < std::ssize(places); ++i)
    places[i].slot = i;
  return places;
}

LowtuneOperand placeOf(int buffer, std::span<const LowtuneOperand> places) {
  if (buffer < 0 || buffer >= std::ssize(places))
    throw InternalError(concat("a step uses buffer ", buffer, " of ", places.size()));
  return places[buffer];
}

LowtuneBound boundOf(const Bound &bound, std::span<const LowtuneOperand> places) {
  if (bound.buffer)
    return {.address = placeOf(*bound.buffer, places)};
  return {.constant = bound.constant, .address = {.slot = LowtuneNoSlot}};
}

LowtuneOperand operandOf(const LaunchArgument &argument, const Launch &launch,
                         std::span<const LowtuneOperand> places) {
  if (!argument.buffer)
    return {.slot = LowtuneNoSlot, .offset = argument.value};
  const LowtuneOperand place = placeOf(launch.buffers.at(*argument.buffer), places);
  return {.slot = place.slot, .offset = place.offset + argument.value};
}

/// An exception may not pass through the runtime's C, so it waits here until the walk has ended.
struct CallbackExecutor : LowtuneExecutor {
  std::function<void(const LowtuneStep &, const std::uint64_t *operands)> onLaunch;
  std::function<std::int64_t(int)> onRead;
  std::exception_ptr failure;

  CallbackExecutor() : LowtuneExecutor{.launch = launchStep, .read = readValue} {}

  template <typename Work>
  static int guarded(LowtuneExecutor *base, const Work &work) {
    auto &self = static_cast<CallbackExecutor &>(*base);
    try {
      work(self);
      return 0;
    } catch (...) {
      self.failure = std::current_exception();
      return 1;
    }
  }
  static int launchStep(LowtuneExecutor *base, const LowtuneStep *step, std::uint64_t *operands) {
    return guarded(base, [&](CallbackExecutor &self) { self.onLaunch(*step, operands); });
  }
  static int readValue(LowtuneExecutor *base, std::uint64_t address, std::int64_t *value) {
    return guarded(base, [&](CallbackExecutor &self) { *value = self.onRead(address); });
  }
};

/// For each step of the plan's table, the launch that it stands for; null for a loop.
std::vector<const Launch *> launchesByStep(const Plan &plan) {
  std::vector<const Launch *> launches;
  const auto repeat = [&](const Repeat &, const auto &visitBody) {
    launches.push_back(nullptr);
    visitBody();
  };
  traverse(plan.steps, {[&](const Launch &launch) { launches.push_back(&launch); }, repeat});
  return launches;
}

} // namespace

PlanTable::PlanTable(const Plan &plan, std::span<const LowtuneOperand> places, int addressSlots)
    : preparationSteps(plan.onceSteps().size()),
      externalCount(std::ranges::count_if(plan.buffers, &Buffer::isExternal)),
      addressSlots(addressSlots), slotCount(addressSlots) {
  traverse(plan.steps,
           {[&](const Launch &launch) { addLaunch(launch, places); },
            [&](const Repeat &repeat, const auto &addBody) { addLoop(repeat, places, addBody); }});
}

PlanTable::PlanTable(const Plan &plan) : PlanTable(plan, slotForEach(plan), plan.buffers.size()) {}

void PlanTable::addLaunch(const Launch &launch, std::span<const LowtuneOperand> places) {
  LowtuneLaunch entry{.kernel = launch.kernel, .firstOperand = static_cast<int>(operands.size())};
  if (launch.arguments) {
    entry.bufferCount = static_cast<int>(launch.arguments->size());
    for (const LaunchArgument &argument : *launch.arguments)
      operands.push_back(operandOf(argument, launch, places));
  } else {
    entry.bufferCount = static_cast<int>(launch.buffers.size());
    entry.counterCount = static_cast<int>(launch.counters.size());
    for (const int buffer : launch.buffers)
      operands.push_back(placeOf(buffer, places));
    for (const int counter : launch.counters)
      operands.push_back(counterOperand(counter));
  }
  steps.push_back({.kind = LowtuneLaunchStep, .launch = entry});
}

void PlanTable::addLoop(const Repeat &repeat, std::span<const LowtuneOperand> places,
                        const std::function<void()> &addBody) {
  const std::size_t position = steps.size();
  if (repeat.whileBuffer) {
    steps.push_back(
        {.kind = LowtuneWhileStep, .condition = boundOf({.buffer = repeat.whileBuffer}, places)});
    addBody();
  } else {
    const int slot = addressSlots + std::ssize(openCounters);
    slotCount = std::max(slotCount, slot + 1);
    steps.push_back({.kind = LowtuneForStep,
                     .loop = {.counterSlot = slot,
                              .begin = boundOf(repeat.begin, places),
                              .end = boundOf(repeat.end, places)}});
    openCounters.push_back(repeat.counter);
    addBody();
    openCounters.pop_back();
  }
  steps[position].bodySteps = steps.size() - position - 1;
}

LowtuneOperand PlanTable::counterOperand(int counter) const {
  for (std::int64_t depth = std::ssize(openCounters); depth-- > 0;)
    if (openCounters[depth] == counter)
      return {.slot = addressSlots + depth};
  throw InternalError(concat("a launch takes counter ", counter, " outside its loop"));
}

LowtunePlan PlanTable::view() const {
  return {.steps = steps.data(),
          .operands = operands.data(),
          .stepCount = static_cast<int>(steps.size()),
          .operandCount = static_cast<int>(operands.size()),
          .preparationSteps = preparationSteps,
          .slotCount = slotCount,
          .externalCount = externalCount};
}

void execute(const Plan &plan,
             const std::function<void(const Launch &, std::span<const std::int64_t>)> &launch,
             const std::function<std::int64_t(int buffer)> &readBound) {
  const PlanTable table(plan);
  const LowtunePlan view = table.view();
  const std::vector<const Launch *> launches = launchesByStep(plan);
  // Here the address of a buffer is its index.
  std::vector<std::uint64_t> frame(view.slotCount);
  std::iota(frame.begin(), frame.end(), 0);

  CallbackExecutor executor;
  executor.onRead = readBound;
  executor.onLaunch = [&](const LowtuneStep &step, const std::uint64_t *operands) {
    const auto *values = reinterpret_cast<const std::int64_t *>(operands);
    launch(*launches[&step - view.steps],
           {values + step.launch.bufferCount, static_cast<std::size_t>(step.launch.counterCount)});
  };
  for (const LowtunePhase phase : {LowtunePreparation, LowtuneCall})
    if (lowtuneWalk(&view, phase, frame.data(), &executor) != 0)
      std::rethrow_exception(executor.failure);
}

} // namespace lowtune
