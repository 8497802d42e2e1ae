#include "search/model/Merit.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace lowtune {

constexpr double fall = 1.6;     ///< The median has a merit of exp(-fall).
constexpr double leastGap = 0.2; ///< Keeps noise from filling the scale where most times are alike.

std::vector<float> meritsOf(std::span<const std::optional<double>> times) {
  auto logOf = [](double time) { return std::log(std::max(time, 1e-30)); };
  std::vector<double> logs;
  for (const std::optional<double> &time : times)
    if (time)
      logs.push_back(logOf(*time));
  std::vector<float> merits(times.size());
  if (logs.empty())
    return merits;
  const auto middle = logs.begin() + std::ssize(logs) / 2;
  std::ranges::nth_element(logs, middle);
  const double best = std::ranges::min(logs), gap = std::max<double>(*middle - best, leastGap);
  for (std::size_t i = 0; i < times.size(); ++i)
    if (times[i])
      merits[i] = std::exp(-fall * (logOf(*times[i]) - best) / gap);
  return merits;
}

std::vector<std::size_t> representatives(std::span<const float> merits, std::size_t most,
                                         std::mt19937_64 &random) {
  std::vector<std::size_t> order(merits.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() <= most)
    return order;
  std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(-merits[i], i); });
  for (std::size_t i = most / 2; i < most; ++i)
    std::swap(order[i], order[i + random() % (order.size() - i)]);
  order.resize(most);
  std::ranges::sort(order);
  return order;
}

} // namespace lowtune
