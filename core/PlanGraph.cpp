#include "core/PlanGraph.h"

#include <algorithm>

namespace lowtune {

/// As a double, which nested loops cannot overflow.
static double countLaunches(std::span<const Step> steps) {
  double launches = 0;
  for (const Step &step : steps) {
    const auto *repeat = std::get_if<Repeat>(&step);
    if (!repeat)
      ++launches;
    else if (repeat->begin.constant < repeat->end.constant)
      launches += countLaunches(repeat->body) *
                  static_cast<double>(static_cast<std::uint64_t>(repeat->end.constant) -
                                      static_cast<std::uint64_t>(repeat->begin.constant));
  }
  return launches;
}

bool readsBack(std::span<const Step> steps) {
  return std::ranges::any_of(steps, [](const Step &step) {
    const auto *repeat = std::get_if<Repeat>(&step);
    return repeat && (repeat->begin.buffer || repeat->end.buffer || repeat->whileBuffer ||
                      readsBack(repeat->body));
  });
}

std::int64_t graphLaunches(const Plan &plan) {
  const double launches = readsBack(plan.callSteps()) ? 0 : countLaunches(plan.callSteps());
  return launches < 2 || launches > mostGraphLaunches ? 0 : static_cast<std::int64_t>(launches);
}

} // namespace lowtune
