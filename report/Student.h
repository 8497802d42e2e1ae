// Student's interval for a mean.
#pragma once

#include "lowtune/values/Readings.h"

#include <optional>
#include <span>

namespace lowtune::report {

struct Moments {
  std::int64_t count = 0;
  double mean = 0, variance = 0; ///< The variance divides by count - 1.
};
Moments momentsOf(std::span<const double> values);

/// At 95%. Nothing for fewer than two values.
std::optional<Interval> meanInterval(const Moments &moments);

} // namespace lowtune::report
