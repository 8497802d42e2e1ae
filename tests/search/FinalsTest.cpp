// How a winner is named, on a quiet machine and on a noisy one.
#include "tests/search/DriverFixture.h"

#include <cmath>

namespace lowtune {
namespace {

TEST_F(DriverTest, ALuckyTimingDoesNotWin) {
  evaluator.timeOf = [&](const std::string &code, int earlier) {
    return code == defaultLine ? 10 : (earlier == 0 ? 3 : 11);
  };
  tune({});
  EXPECT_EQ(winner().config, defaultLine);
  EXPECT_EQ(winner().micros, winner().defaultMicros);
}

TEST_F(DriverTest, AVariantThatFailsInTheFinalsIsRetracted) {
  evaluator.timeOf = [](const std::string &code, int earlier) {
    if (code == DummyEvaluator::fastest && earlier > 1)
      throw VariantFailure(FailureKind::Crash, "now and then");
    return code == DummyEvaluator::fastest ? 1 : 10;
  };
  tune({});
  EXPECT_EQ(winner().config, defaultLine);
  const std::vector<Trial> trials = database.trials(run, "k");
  EXPECT_EQ(std::ranges::find(trials, DummyEvaluator::fastest, &Trial::config)->reason,
            "now and then");
}

TEST_F(DriverTest, OnlyTheWinnerIsCheckedOnHarshDataWhereItPasses) {
  tune({});
  EXPECT_EQ(evaluator.checkedHarshly, std::vector<std::string>{DummyEvaluator::fastest});
}

TEST_F(DriverTest, AVariantThatFailsOnHarshDataDoesNotWin) {
  evaluator.failsOnHarshData = [&](const std::string &code) { return code != defaultLine; };
  tune({});
  EXPECT_EQ(winner().config, defaultLine);
  EXPECT_TRUE(winner().confirmed);
  const std::vector<Trial> trials = database.trials(run, "k");
  EXPECT_EQ(std::ranges::find(trials, DummyEvaluator::fastest, &Trial::config)->reason, "a NaN");
  ASSERT_FALSE(retracted.empty());
  EXPECT_EQ(retracted.front().config, DummyEvaluator::fastest);
  EXPECT_EQ(retracted.front().reason, "a NaN");
}

TEST_F(DriverTest, ASlowSpellDoesNotHideTheFastestVariant) {
  space = largeSpace();
  std::string fastest;
  evaluator.timeOf = [&](const std::string &code, int earlier) {
    if (order.size() == 40 && earlier == 0)
      fastest = code;
    return (code == fastest ? 8 : 10) * (order.size() >= 20 ? 3 : 1);
  };
  const std::vector<Trial> trials = tune({.trials = 60});
  EXPECT_EQ(trials[10].drift, 1);
  EXPECT_EQ(trials[40].drift, 3);
  EXPECT_EQ(trials[40].times.micros, 24) << "what is stored is what was measured";
  EXPECT_EQ(winner().config, fastest);
}

TEST_F(DriverTest, OneOddTimingOfTheDefaultIsNoDrift) {
  evaluator.timeOf = [&](const std::string &code, int earlier) {
    return code == defaultLine && earlier == 2 ? 50 : 10;
  };
  for (const Trial &trial : tune({}))
    EXPECT_EQ(trial.drift, 1);
}

TEST_F(DriverTest, ATieGoesTheSameWayWhateverTheSeed) {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    setup.device = concat(seed);
    std::mt19937_64 random(seed);
    evaluator.timeOf = [&](const std::string &code, int) {
      return (code.starts_with("route=tiled,tile=1") ? 5 : 10) * (1 + 1e-5 * (random() % 800));
    };
    tune({.seed = seed});
    EXPECT_EQ(winner().config, "route=tiled,tile=1,unroll=1");
    EXPECT_EQ(winner().ties, 2);
    EXPECT_LT(winner().interval.value().low, winner().micros);
    EXPECT_GT(winner().interval.value().high, winner().micros);
    EXPECT_GE(winner().defaultInterval.value().low, 10);
  }
}

TEST_F(DriverTest, AVariantThatIsMostlySlowerDoesNotTieByMatchingSomeRounds) {
  // It has the better claim to a tie, and matches the fastest in three rounds of four.
  const std::string unsteady = "route=tiled,tile=1,unroll=1";
  for (const double others : {88.0, 150.0}) {
    setup.device = concat(others);
    evaluator.timings.clear();
    evaluator.timeOf = [&](const std::string &code, int earlier) {
      if (code != unsteady && code != DummyEvaluator::fastest)
        return others;
      const int slowRounds = code == unsteady ? 2 : 1;
      return (earlier + 3) % 4 < slowRounds ? 100.0 : 80.0;
    };
    tune({});
    EXPECT_EQ(winner().config, DummyEvaluator::fastest) << others;
    EXPECT_EQ(winner().micros, 80);
    EXPECT_EQ(winner().ties, 0);
  }
}

TEST_F(DriverTest, OnANoisyMachineTheWinnersOfFiveSeedsAreWithinFivePercent) {
  space = Space({numbers("a", 60)}, {{59}}, [](const Config &) { return std::nullopt; });
  auto truth = [](const std::string &code) { return 100 + 2 * std::stod(code.substr(2)); };
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    setup.device = concat(seed);
    std::mt19937_64 random(seed);
    // Spells of some seconds at 1.6 times the time, a spike in one timing of ten, and 6% of jitter.
    evaluator.timeOf = [&](const std::string &code, int) {
      const double spell = std::fmod(now + static_cast<double>(seed), 7) < 3 ? 1.6 : 1;
      return truth(code) * spell * (random() % 10 == 0 ? 2 : 1) * (1 + 1e-3 * (random() % 60));
    };
    tune({.seed = seed});
    EXPECT_LE(truth(winner().config), 105) << seed;
  }
}

TEST_F(DriverTest, InTurnsAMachineThatFlipsFasterThanATrialMisleadsNoRanking) {
  space = Space({numbers("a", 40)}, {{39}}, [](const Config &) { return std::nullopt; });
  auto truth = [](const std::string &code) { return 100 + 2 * std::stod(code.substr(2)); };
  evaluator.takesTurns = true;
  // In its slow spells the default suffers most, which must not flatter the others.
  evaluator.timeOf = [&](const std::string &code, int) {
    const double slowdown = code == "a=39" ? 1.5 : 1.3;
    return truth(code) * (std::fmod(now, 0.023) < 0.013 ? slowdown : 1);
  };
  const std::vector<Trial> trials = tune({});
  ASSERT_EQ(trials.size(), 40);
  const double scale = trials[0].correctedMicros() / truth(trials[0].config);
  for (const Trial &trial : trials)
    EXPECT_NEAR(trial.correctedMicros() / scale, truth(trial.config), 0.01) << trial.config;
  EXPECT_EQ(winner().config, "a=0");
}

} // namespace
} // namespace lowtune
