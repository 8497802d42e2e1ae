// Summaries of samples that a few outliers do not move.
#pragma once

#include "lowtune/values/Readings.h"

#include <vector>

namespace lowtune {

/// Interpolates between neighbours. `values` is not empty.
double quantile(std::vector<double> values, double fraction);
inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }
/// The mean of the middle half. Of values from two modes, it does not jump from one to the other as
/// the median does.
double interquartileMean(std::vector<double> values);
/// The interquartile range as a fraction of the median.
double spread(const std::vector<double> &values);

/// Holds the true median with at least 95% confidence, whatever the distribution. Fewer than six
/// values cannot give that much, and give their range.
Interval medianInterval(std::vector<double> values);

/// How the times of one variant compare with those of another.
struct Ratio {
  double value = 1;
  Interval interval;
};
/// Both were timed in each round, so what slows a whole round cancels. It takes the rounds that
/// both have.
Ratio pairedRatio(const std::vector<double> &rounds, const std::vector<double> &others);

} // namespace lowtune
