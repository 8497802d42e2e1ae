// The model-based search and its parts, on made-up spaces and times.
#include "search/model/Features.h"
#include "search/model/GaussianProcess.h"
#include "search/model/Merit.h"
#include "search/model/Twins.h"

#include "core/Error.h"

#include <cmath>
#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre, testing::FloatNear;
using Landscape = std::function<std::optional<double>(const Config &)>;

std::vector<Knob> digits(int count) {
  std::vector<Knob> knobs;
  for (int k = 0; k < count; ++k) {
    knobs.push_back({concat("k", k), {}, {}});
    for (std::int64_t value = 0; value < 10; ++value)
      knobs.back().values.emplace_back(100 + value);
  }
  return knobs;
}

Space freeSpace(std::vector<Knob> knobs) {
  Config zeros{std::vector<int>(knobs.size())};
  return {std::move(knobs), std::move(zeros), [](const Config &) { return std::nullopt; }};
}

/// 1 where each of the first six knobs is at its own position plus 2.
double bowl(const Config &config) {
  double time = 1;
  for (int k = 0; k < 6; ++k)
    time += std::pow(config.choices[k] - k - 2, 2) / 10;
  return time;
}

struct Outcome {
  double best = INFINITY;
  std::vector<Config> tried;
};

Outcome search(const Space &space, const StrategyOptions &options, const Landscape &timeOf,
               int trials, int batch = 1) {
  const auto strategy = makeStrategy("model", space, options);
  Outcome outcome;
  while (std::ssize(outcome.tried) < trials) {
    for (int i = 0; i < batch; ++i)
      outcome.tried.push_back(strategy->ask().value());
    for (const Config &config : std::span(outcome.tried).last(batch)) {
      strategy->tell(config, timeOf(config));
      outcome.best = std::min(outcome.best, timeOf(config).value_or(INFINITY));
    }
  }
  return outcome;
}

TEST(Model, IsTheDefaultAndStartsFromTheDefaultConfig) {
  EXPECT_EQ(strategyNames().front(), "model");
  const Space space = freeSpace(digits(6));
  const Config hint{{1, 1, 1, 1, 1, 1}};
  EXPECT_THAT(search(space, {.hints = {hint}}, bowl, 2).tried,
              ElementsAre(space.defaultConfig(), hint));
}

TEST(Model, IsFixedByItsSeed) {
  const Space space = freeSpace(digits(6));
  auto tried = [&](std::uint64_t seed) { return search(space, {.seed = seed}, bowl, 20).tried; };
  EXPECT_EQ(tried(1), tried(1));
  EXPECT_NE(tried(1), tried(2));
}

TEST(Model, EndsAtOnceWhereThereIsOneConfig) {
  for (const Space &space : {freeSpace({}), freeSpace({{"only", {"value"}, {}}})}) {
    const auto strategy = makeStrategy("model", space, {.priors = {{{"only=value", 1}}}});
    strategy->tell(strategy->ask().value(), 1);
    EXPECT_FALSE(strategy->ask());
  }
}

// One random config in 10,000 is below 1.35.
TEST(Model, NearsTheBottomOfAConditionalSpaceInBatches) {
  std::vector<Knob> knobs = digits(12);
  knobs[6].values = {"plain", "deep"};
  for (std::size_t k = 7; k < knobs.size(); ++k)
    knobs[k].condition = Condition::is("k6", {"deep"});
  const Space space = freeSpace(knobs);
  ASSERT_GT(space.estimateSize(), 1e10);
  auto timeOf = [](const Config &config) { return bowl(config) * (2 - config.choices[6]); };
  for (const int batch : {1, 8}) {
    const Outcome outcome = search(space, {}, timeOf, 120, batch);
    EXPECT_LT(outcome.best, 1.35) << batch;
    EXPECT_EQ(std::set(outcome.tried.begin(), outcome.tried.end()).size(), 120);
    for (const Config &config : outcome.tried)
      EXPECT_EQ(space.canonical(config), config);
  }
}

TEST(Model, LearnsWhereConfigsFail) {
  auto timeOf = [](const Config &config) {
    return config.choices[6] < 6 ? std::nullopt : std::optional(bowl(config));
  };
  const Outcome outcome = search(freeSpace(digits(7)), {}, timeOf, 80);
  // Chance would give 24.
  EXPECT_LT(std::ranges::count_if(std::span(outcome.tried).last(40),
                                  [&](const Config &config) { return !timeOf(config); }),
            10);
}

TEST(Model, GainsFromAGoodPriorAndOvercomesABadOne) {
  const Space space = freeSpace(digits(6));
  Prior good, bad;
  for (const Config &config : search(space, {.seed = 9}, bowl, 60).tried) {
    good.push_back({space.print(config), 1000 * bowl(config)});
    bad.push_back({space.print(config), 1 / bowl(config)});
  }
  EXPECT_LT(search(space, {.priors = {good}}, bowl, 5).best, 1.35);
  EXPECT_GT(search(space, {}, bowl, 5).best, 1.35);
  EXPECT_LT(search(space, {.priors = {bad}}, bowl, 100).best, 1.35);
}

/// The feature is the logarithm of the time, and is known for more configs than were timed.
TEST(Model, KeepsSteppingFromTheDefaultWhileItsBestTrialIsFarAway) {
  const Space space = freeSpace(digits(8));
  const auto strategy = makeStrategy("model", space, {});
  int steps = 0;
  for (int trial = 0; trial < 48; ++trial) {
    const Config config = strategy->ask().value();
    strategy->tell(config, bowl(config));
    steps += std::ranges::count(config.choices, 0) == 7;
  }
  EXPECT_GE(steps, 10);
}

TEST(Model, GainsFromAFeature) {
  const Space space = freeSpace(digits(12));
  auto logTime = [](const Config &config) {
    double sum = 0;
    for (int k = 0; k < 12; ++k)
      sum += (config.choices[k] * 7 + k) % 10;
    return sum / 30;
  };
  auto firstChoice = [&](bool described) {
    const auto strategy = makeStrategy("model", space, {});
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
    strategy->tell(space.defaultConfig(), std::exp(logTime(space.defaultConfig())));
    for (int i = 0; i < 300; ++i) {
      const Config config = space.sample(random);
      if (described)
        strategy->describe(config, std::array{logTime(config)});
      if (i < 20)
        strategy->tell(config, std::exp(logTime(config)));
    }
    return logTime(strategy->ask().value());
  };
  EXPECT_LT(firstChoice(true), 0.75 * firstChoice(false));
}

TEST(Features, AreKnownOrForecast) {
  const Space space = freeSpace(digits(2));
  Features features(space);
  for (int a = 0; a < 10; ++a)
    for (int b = 0; b < 10; ++b)
      if (a != b)
        features.add({{a, b}}, std::array{a + 2.0 * b, 7.0});
  features.add({{0, 0}}, std::array<double, 2>{NAN, 7});
  features.add({{0, 0}}, std::array{1e9});
  features.fit();
  auto figuresOf = [&](const Config &config) {
    Point point;
    features.extend(point, config);
    return point.trends;
  };
  // The first feature runs from 1 to 26, about a mean of 13.5. Without the diagonal, each effect
  // has the evidence of 8 configs, against half a config that pulls it towards zero.
  EXPECT_THAT(figuresOf({{1, 0}}), ElementsAre(FloatNear(-0.5, 1e-6), 0));
  EXPECT_THAT(figuresOf({{0, 0}}), ElementsAre(FloatNear(-13.5 / 25 * 8 / 8.5, 1e-4), 0));
}

TEST(Twins, AreSuspectedUntilTheKnobIsSeenToMatter) {
  Twins twins(2);
  twins.add({{0, 0}}, 1);
  twins.add({{0, 5}}, 2);
  EXPECT_FALSE(twins.suspects({{1, 5}}));
  twins.add({{1, 0}}, 1);
  EXPECT_TRUE(twins.suspects({{1, 5}}));
  EXPECT_FALSE(twins.suspects({{1, 6}}));
  twins.add({{2, 0}}, 3);
  EXPECT_FALSE(twins.suspects({{1, 5}}));
}

TEST(Merit, IgnoresTheUnitAndIsZeroForAFailure) {
  for (const double unit : {1e-3, 1e6})
    EXPECT_THAT(meritsOf(std::vector<std::optional<double>>{2 * unit, {}, unit, 1e4 * unit}),
                ElementsAre(FloatNear(std::exp(-1.6), 1e-6), 0, 1, FloatNear(0, 1e-6)));
}

TEST(GaussianProcess, PredictsTheSameInWhateverOrderItIsBuilt) {
  const Geometry geometry{.weights = {2}};
  const std::vector<Point> seen{{{0}}, {{0.5}}, {{1}}}, candidates{{{0.5}}, {{0.25}}, {{5}}};
  const std::vector<std::optional<float>> targets{0.2, 0.6, 0.4};
  GaussianProcess early(geometry), late(geometry);
  early.addCandidates(candidates);
  early.observe(seen);
  early.setTargets(targets);
  late.observe(seen);
  late.setTargets(targets);
  late.addCandidates(candidates);
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    EXPECT_NEAR(early.predict(i).mean, late.predict(i).mean, 1e-4);
    EXPECT_NEAR(early.predict(i).mean, late.means(candidates)[i], 1e-4);
    EXPECT_NEAR(early.predict(i).deviation, late.predict(i).deviation, 1e-4);
  }
  EXPECT_NEAR(early.predict(0).mean, 0.6, 0.05);
  EXPECT_LT(3 * early.predict(0).deviation, early.predict(2).deviation);
}

} // namespace
} // namespace lowtune
