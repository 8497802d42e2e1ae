// What becomes of winners after an upgrade.
#include "search/Stale.h"
#include "tests/search/DriverFixture.h"

namespace lowtune {
namespace {

class Upgraded : public DriverTest {
protected:
  using Outcome = RecheckedWinner::Outcome;

  Upgraded() {
    tune({});
    setup.llvm = "next";
  }

  RecheckedWinner recheck() {
    explores = false;
    tune({});
    return judgeStaleWinners(database, run, "k", &space).at(0);
  }
};

TEST_F(Upgraded, EveryStrategyTriesTheStaleWinnerRightAfterTheDefault) {
  for (const std::string &name : strategyNames()) {
    strategy = setup.llvm = name;
    EXPECT_EQ(tune({.trials = 1}).size(), 1) << name;
    setup.llvm += " again";
    EXPECT_EQ(tune({.trials = 3}).at(1).config, DummyEvaluator::fastest) << name;
  }
}

TEST_F(Upgraded, UnderATimeLimitEveryTaskGetsItsStaleWinnerBeforeAnyIsSearched) {
  addTask("heavy", 1000, 10);
  const std::vector<Trial> trials = tune({.time = Seconds(3)});
  EXPECT_EQ(trials.at(2).config, DummyEvaluator::fastest);
  EXPECT_EQ(order.at(2), "k");
}

TEST_F(Upgraded, ARecheckKeepsAWinnerThatStillWinsAndTriesNothingElse) {
  const RecheckedWinner found = recheck();
  EXPECT_EQ(found.outcome, Outcome::Kept);
  EXPECT_EQ(found.micros, 5);
  EXPECT_EQ(found.staleness, "LLVM missing, now next");
  EXPECT_TRUE(winner().confirmed);
  EXPECT_EQ(winner().trials, 2);
  EXPECT_THAT(tune({}), testing::IsEmpty());
}

TEST_F(Upgraded, AWinnerThatIsNowSlowerGivesWayToTheDefault) {
  evaluator.timeOf = [&](const std::string &code, int) { return code == defaultLine ? 10 : 11; };
  EXPECT_EQ(recheck().outcome, Outcome::Replaced);
  EXPECT_EQ(winner().config, defaultLine);
}

TEST_F(Upgraded, AWinnerThatIsNowWrongIsNotServed) {
  evaluator.timeOf = [&](const std::string &code, int) {
    if (code != defaultLine)
      throw VariantFailure(FailureKind::WrongResult, "element 3 is off");
    return 10;
  };
  const RecheckedWinner found = recheck();
  EXPECT_EQ(found.outcome, Outcome::Failed);
  EXPECT_EQ(found.failure, FailureKind::WrongResult);
  EXPECT_EQ(found.reason, "element 3 is off");
  EXPECT_EQ(winner().config, defaultLine);
}

TEST_F(Upgraded, AWinnerThatIsNowIllegalIsNotEvenBuilt) {
  const Config former = space.parse(DummyEvaluator::fastest);
  space = Space(space.knobs(), space.defaultConfig(), [former](const Config &config) {
    return config == former ? std::optional<std::string>("too wide") : std::nullopt;
  });
  evaluator.checked.clear();
  const RecheckedWinner found = recheck();
  EXPECT_EQ(found.failure, FailureKind::Illegal);
  EXPECT_EQ(found.reason, "too wide");
  EXPECT_FALSE(evaluator.checked.contains(DummyEvaluator::fastest));
  EXPECT_EQ(winner().trials, 2) << "the default, and the nearest legal config";
}

} // namespace
} // namespace lowtune
