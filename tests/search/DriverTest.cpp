// What the driver tries, and how it shares the time among tasks.
#include "core/Call.h"
#include "tests/search/DriverFixture.h"

#include <cmath>

namespace lowtune {
namespace {

TEST_F(DriverTest, StartsWithTheDefaultAndAddsOnlyWhatIsMissing) {
  const std::vector<Trial> first = tune({.trials = 5});
  ASSERT_EQ(first.size(), 5);
  EXPECT_EQ(first[0].config, defaultLine);
  EXPECT_EQ(evaluator.compiles, 5) << "the finals compile nothing again";
  evaluator.timings.clear();
  EXPECT_EQ(tune({.trials = 5}).size(), 0);
  EXPECT_TRUE(evaluator.timings.empty());
  evaluator.overlapping = true;
  EXPECT_EQ(tune({.trials = 9}).size(), 4);
  EXPECT_EQ(tune({.trials = 99}).size(), 5);
  EXPECT_EQ(winner().config, DummyEvaluator::fastest);
  EXPECT_EQ(winner().trials, 14);
  EXPECT_TRUE(winner().confirmed);
}

TEST_F(DriverTest, TriesEachDefaultEvenWithNoTimeLeft) {
  addTask("other", 1, 10);
  EXPECT_EQ(tune({.time = Seconds(0)}).size(), 2);
  EXPECT_EQ(winner().config, defaultLine);
  EXPECT_TRUE(winner("other").confirmed);
}

TEST_F(DriverTest, GoesOnPastFailuresEvenOfTheDefault) {
  evaluator.timeOf = [](const std::string &code, int) {
    if (code != DummyEvaluator::fastest)
      throw VariantFailure(FailureKind::WrongResult, "off by one");
    return 1;
  };
  EXPECT_EQ(tune({.time = Seconds(60)}).front().failure, FailureKind::WrongResult);
  EXPECT_EQ(winner().config, DummyEvaluator::fastest);
  EXPECT_FALSE(winner().defaultMicros);
}

TEST_F(DriverTest, ATaskWithNoReferenceDoesNotHoldUpTheOthers) {
  addTask("other", 1, 10);
  evaluator.hasReference = false;
  tune({.trials = 4, .time = Seconds(60)});
  EXPECT_EQ(order, std::vector<std::string>(4, "other"));
}

TEST_F(DriverTest, AnInterruptionKeepsTheFinishedTrials) {
  evaluator.timeOf = [&](const std::string &, int) {
    if (order.size() == 3)
      throw Cancelled();
    return 10;
  };
  EXPECT_THROW(tune({.trials = 6}), Cancelled);
  EXPECT_FALSE(winner().confirmed);
  evaluator.timeOf = [](const std::string &, int) { return 10; };
  EXPECT_EQ(tune({.trials = 6}).size(), 3);
}

TEST_F(DriverTest, TimeGoesWhereItSavesMostAndIsKept) {
  space = largeSpace();
  addTask("often", 50, 10);
  addTask("slow", 1, 500);
  addTask("gaining", 1, 0).timeOf =
      [&, times = std::map<std::string, double>()](const std::string &code, int) mutable {
        return times.try_emplace(code, 500 * std::pow(0.995, times.size())).first->second;
      };
  tune({.time = Seconds(100)}, /*keptBack=*/10);
  EXPECT_EQ(std::vector(order.begin(), order.begin() + 4),
            (std::vector<std::string>{"k", "often", "slow", "gaining"}));
  EXPECT_GT(trialsOf("often"), 4 * trialsOf("k"));
  EXPECT_NEAR(trialsOf("often"), trialsOf("slow"), 6);
  EXPECT_GT(trialsOf("gaining"), 2 * trialsOf("slow"));
  EXPECT_NEAR(now, 90, 6);
  for (const Task &task : program.tasks)
    EXPECT_TRUE(winner(task.key).confirmed) << task.key;
}

TEST_F(DriverTest, WhereTimeIsShortTheFinalsGoToTheTasksThatMatter) {
  space = largeSpace();
  for (int t = 0; t < 30; ++t)
    addTask(concat("t", t), 1, 1000 - 10 * t);
  tune({.time = Seconds(40)});
  EXPECT_NEAR(now, 40, 2);
  EXPECT_GE(winner("t0").rounds, 6);
  EXPECT_FALSE(winner("t25").confirmed);
}

TEST_F(DriverTest, ASimilarTaskStartsFromTheKnownWinner) {
  space = largeSpace();
  program.tasks.front().computation.form = LoopForm::Contraction;
  evaluator.timeOf = [](const std::string &code, int) {
    return 100.0 + static_cast<double>(std::hash<std::string>()(code) % 1000);
  };
  tune({.trials = 40});
  const std::string known = winner().config;

  strategy = strategyNames().front();
  program.tasks.front() = {
      .key = "other", .count = 1, .computation = {.form = LoopForm::Contraction}};
  const std::vector<Trial> trials = tune({.trials = 4});
  EXPECT_NE(std::ranges::find(trials, known, &Trial::config), trials.end());
}

} // namespace
} // namespace lowtune
