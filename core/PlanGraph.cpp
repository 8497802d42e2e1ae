#include "core/PlanGraph.h"

#include <utility>

namespace lowtune {

/// As a double, which nested loops cannot overflow.
static double countLaunches(std::span<const Step> steps) {
  double launches = 0;
  const auto repeat = [&](const Repeat &repeat, const auto &visitBody) {
    if (repeat.begin.constant >= repeat.end.constant)
      return;
    const auto trips = static_cast<double>(static_cast<std::uint64_t>(repeat.end.constant) -
                                           static_cast<std::uint64_t>(repeat.begin.constant));
    const double before = std::exchange(launches, 0);
    visitBody();
    launches = before + trips * launches;
  };
  traverse(steps, {[&](const Launch &) { ++launches; }, repeat});
  return launches;
}

bool readsBack(std::span<const Step> steps) {
  bool reads = false;
  traverse(steps, {.repeat = [&](const Repeat &repeat, const auto &visitBody) {
             reads |= !repeat.controlBuffers().empty();
             visitBody();
           }});
  return reads;
}

std::int64_t graphLaunches(const Plan &plan) {
  const double launches = readsBack(plan.callSteps()) ? 0 : countLaunches(plan.callSteps());
  return launches < 2 || launches > mostGraphLaunches ? 0 : static_cast<std::int64_t>(launches);
}

} // namespace lowtune
