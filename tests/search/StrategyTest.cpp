// The strategies, on made-up spaces and times.
#include "search/Strategy.h"
#include "tests/search/Spaces.h"

#include <algorithm>
#include <cmath>
#include <gtest/gtest.h>

namespace lowtune {
namespace {

TEST(Strategy, EachGivesEveryLegalConfigOnceAndThenEnds) {
  const Space space = smallSpace();
  for (const std::string &name : strategyNames()) {
    const auto strategy = makeStrategy(name, space, {});
    std::set<Config> seen{space.defaultConfig()};
    strategy->tell(space.defaultConfig(), 1);
    while (const auto config = strategy->ask()) {
      EXPECT_FALSE(space.whyIllegal(*config));
      EXPECT_EQ(space.canonical(*config), *config);
      ASSERT_TRUE(seen.insert(*config).second) << name;
      strategy->tell(*config, seen.size() % 3 ? std::optional(seen.size()) : std::nullopt);
    }
    EXPECT_EQ(seen.size(), 14) << name;
  }
}

/// The best of 100 trials in a bowl of 10^10 configs whose bottom is 1.
double searchBowl(const std::string &name, std::uint64_t seed) {
  std::vector<Knob> knobs(10, numbers("k", 10));
  const Space space(knobs, {std::vector(10, 0)}, [](const Config &) { return std::nullopt; });
  const auto strategy = makeStrategy(name, space, {.seed = seed});
  double best = INFINITY;
  for (int trial = 0; trial < 100; ++trial) {
    const Config config = strategy->ask().value();
    double time = 1;
    for (int k = 0; k < 10; ++k)
      time += std::pow(config.choices[k] - k, 2) / 10;
    strategy->tell(config, time);
    best = std::min(best, time);
  }
  return best;
}

TEST(Strategy, IsFixedByItsSeed) {
  for (const char *name : {"random", "evolution"}) {
    EXPECT_EQ(searchBowl(name, 1), searchBowl(name, 1));
    EXPECT_NE(searchBowl(name, 1), searchBowl(name, 2));
  }
}

TEST(Strategy, EvolutionBeatsRandomAndExhaustiveIsLazy) {
  double evolved = 0, drawn = 0;
  for (int seed = 0; seed < 10; ++seed) {
    evolved += searchBowl("evolution", seed) - 1;
    drawn += searchBowl("random", seed) - 1;
  }
  EXPECT_LT(evolved, drawn / 2);
  EXPECT_GT(searchBowl("exhaustive", 0), 1);
}

} // namespace
} // namespace lowtune
