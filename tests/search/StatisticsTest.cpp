// The statistics that comparisons of times rest on.
#include "measure/Comparison.h"

#include <gtest/gtest.h>

namespace lowtune {
namespace {

TEST(Comparison, NeedsTheRoundsToAgree) {
  using Verdict = Comparison::Verdict;
  const std::vector<double> base{10, 20, 10, 30, 10, 10};
  EXPECT_EQ(compareRounds({9, 18, 9, 27, 9, 9}, base).verdict, Verdict::Faster);
  EXPECT_EQ(compareRounds({11, 22, 11, 33, 11, 11}, base).verdict, Verdict::Slower);
  EXPECT_EQ(compareRounds({9, 21, 9, 27, 9, 9}, base).verdict, Verdict::Tie);
  EXPECT_EQ(compareRounds(base, base).verdict, Verdict::Tie);
}

TEST(Statistics, TheIntervalOfAMedianHasTheRanksOfTheSignTest) {
  for (const auto &[count, rank] : {std::pair(1, 1), {6, 1}, {8, 1}, {9, 2}, {20, 6}, {100, 40}}) {
    std::vector<double> values;
    for (int i = count; i > 0; --i)
      values.push_back(i);
    EXPECT_EQ(medianInterval(values).low, rank) << count;
    EXPECT_EQ(medianInterval(values).high, count + 1 - rank) << count;
  }
}

TEST(Statistics, TheInterquartileMeanDropsOutliersAndLiesBetweenTwoModes) {
  EXPECT_EQ(interquartileMean({7}), 7);
  EXPECT_EQ(interquartileMean({1, 900, 2}), 2);
  EXPECT_EQ(interquartileMean({80, 100, 80, 100, 80, 900, 80, 80}), 85);
}

} // namespace
} // namespace lowtune
