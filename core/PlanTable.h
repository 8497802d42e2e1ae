// A plan in the form that the runtime walks.
#pragma once

#include "core/Plan.h"
#include "runtime/Plan.h"

namespace lowtune {

class PlanTable {
public:
  /// Buffer i lies at `places[i]`, in a frame whose first `addressSlots` slots hold addresses.
  PlanTable(const Plan &plan, std::span<const LowtuneOperand> places, int addressSlots);
  /// The address of buffer i is in slot i.
  explicit PlanTable(const Plan &plan);

  /// Points into this object.
  LowtunePlan view() const;

private:
  void addLaunch(const Launch &launch, std::span<const LowtuneOperand> places);
  void addLoop(const Repeat &repeat, std::span<const LowtuneOperand> places,
               const std::function<void()> &addBody);
  LowtuneOperand counterOperand(int counter) const;

  std::vector<LowtuneStep> steps;
  std::vector<LowtuneOperand> operands;
  int preparationSteps, externalCount, addressSlots, slotCount;
  std::vector<int> openCounters; ///< While the table is built: those of the enclosing loops.
};

/// Has the runtime walk the whole plan for an executor in C++, which may throw. `launch` gets the
/// values of the launch's counters. `readBound` fetches the first i64 of a buffer.
void execute(const Plan &plan,
             const std::function<void(const Launch &, std::span<const std::int64_t>)> &launch,
             const std::function<std::int64_t(int buffer)> &readBound);

} // namespace lowtune
