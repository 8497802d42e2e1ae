#include "measure/Statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lowtune {

double quantile(std::vector<double> values, double fraction) {
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::ranges::nth_element(values, below);
  if (below + 1 == values.end())
    return *below;
  const double above = *std::min_element(below + 1, values.end());
  return std::lerp(*below, above, position - std::floor(position));
}

double interquartileMean(std::vector<double> values) {
  std::ranges::sort(values);
  const std::ptrdiff_t dropped = (std::ssize(values) + 1) / 4;
  return std::accumulate(values.begin() + dropped, values.end() - dropped, 0.0) /
         static_cast<double>(std::ssize(values) - 2 * dropped);
}

double spread(const std::vector<double> &values) {
  const double middle = median(values);
  return middle > 0 ? (quantile(values, 0.75) - quantile(values, 0.25)) / middle : 0;
}

Interval medianInterval(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  // The chance that exactly `below` values lie below the true median.
  auto chance = [n = static_cast<double>(count)](std::size_t below) {
    const auto k = static_cast<double>(below);
    return std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) -
                    n * std::log(2.0));
  };
  std::size_t dropped = 0;
  double tail = chance(0) + chance(1);
  while (tail <= 0.025)
    tail += chance(++dropped + 1);
  return {values[dropped], values[count - 1 - dropped]};
}

Ratio pairedRatio(const std::vector<double> &rounds, const std::vector<double> &others) {
  constexpr double tiny = 1e-9; // A plan that launches nothing takes 0.
  std::vector<double> ratios(std::min(rounds.size(), others.size()));
  for (std::size_t r = 0; r < ratios.size(); ++r)
    ratios[r] = (rounds[r] + tiny) / (others[r] + tiny);
  return {median(ratios), medianInterval(ratios)};
}

} // namespace lowtune
