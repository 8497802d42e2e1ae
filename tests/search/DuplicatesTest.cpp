// What a search spends on configs whose code it has tried.
#include "core/recipe/RecipeTask.h"
#include "tests/search/DriverFixture.h"

namespace lowtune {
namespace {

/// Four routes to each of ten codes. The indexing changes only the last.
class RoutesTest : public DriverTest {
protected:
  RoutesTest() {
    space = Space({{"conversion", {"affine", "scf"}},
                   {"indexing", {"affine", "memref"}},
                   numbers("unroll", 10)},
                  {{1, 1, 0}}, [](const Config &) { return std::nullopt; });
    evaluator.codeOf = [](const std::string &config) {
      return config.substr(config.find(config.ends_with("9") ? "indexing" : "unroll"));
    };
  }
};

TEST_F(RoutesTest, SpendsNoTrialOnAnotherRouteToTheSameCode) {
  evaluator.overlapping = true;
  const std::vector<Trial> first = tune({.trials = 9});
  EXPECT_EQ(first.size(), 9);
  EXPECT_EQ(twinsIn(first), 0);
  const std::vector<Trial> rest = tune({.trials = 100});
  EXPECT_EQ(rest.size(), 2) << "a route with code of its own is tried";
  EXPECT_EQ(twinsIn(rest), 0);
}

TEST_F(RoutesTest, CompilesEachRouteOnceOverManySlices) {
  strategy = "exhaustive";
  addTask("other", 1, 10).codeOf = evaluator.codeOf;
  EXPECT_EQ(tune({.time = Seconds(100)}).size(), 2 * 11);
  EXPECT_EQ(evaluator.compiles, 40);
}

TEST_F(RoutesTest, TriesTheRoutesThatAreAskedFor) {
  EXPECT_EQ(tune({.trials = 100, .knobs = {{"conversion", {"any"}}}}).size(), 2 * 11);
  EXPECT_EQ(tune({.trials = 100, .knobs = {{"*", {"any"}}}}).size(), 40 - 2 * 11);
}

TEST_F(RoutesTest, LeavesTheKnobsOfARecipeAlone) {
  program.tasks[0].recipe = std::make_shared<RecipeTask>();
  EXPECT_EQ(tune({.trials = 100}).size(), 40);
}

TEST_F(DriverTest, TimesEqualCodeOnceEvenAcrossRuns) {
  evaluator.codeOf = [](const std::string &) { return "same"; };
  tune({.trials = 4});
  EXPECT_EQ(tune({.trials = 8}).back().sameAs, defaultLine);
  EXPECT_EQ(evaluator.timings["same"], 1);
  EXPECT_EQ(winner().config, defaultLine);
}

/// Only the first of two knobs changes the schedule.
class IdleKnobTest : public DriverTest {
protected:
  IdleKnobTest() {
    space = Space({numbers("a", 40), numbers("idle", 3)}, {{0, 0}},
                  [](const Config &) { return std::nullopt; });
    evaluator.codeOf = evaluator.scheduleOf = [](const std::string &config) {
      return config.substr(0, config.find(','));
    };
  }
};

TEST_F(IdleKnobTest, AnOptimiserSpendsNeitherACompileNorATrialOnADuplicate) {
  for (const char *name : {"model", "evolution"}) {
    strategy = setup.device = name;
    evaluator.compiles = 0;
    const std::vector<Trial> trials = tune({.trials = 20});
    EXPECT_EQ(trials.size(), 20) << name;
    EXPECT_EQ(twinsIn(trials), 0) << name;
    EXPECT_EQ(evaluator.compiles, 20) << name;
  }
}

TEST_F(IdleKnobTest, ASurveyGetsARowForEachConfigAndCompilesEachScheduleOnce) {
  strategy = "exhaustive";
  const std::vector<Trial> trials = tune({.trials = 30});
  EXPECT_EQ(twinsIn(trials), 20);
  EXPECT_EQ(evaluator.compiles, 10);
  for (const Trial &trial : trials)
    EXPECT_EQ(trial.times.micros, 10) << trial.config;
}

TEST_F(IdleKnobTest, ALargeSpaceWithOneCodeEndsAtItsLimitOnTrials) {
  strategy = "evolution";
  space = largeSpace();
  int scheduled = 0;
  evaluator.scheduleOf = [&](const std::string &) {
    ++scheduled;
    return "same";
  };
  EXPECT_EQ(tune({.trials = 10}).size(), 10);
  EXPECT_LE(scheduled, 40);
  EXPECT_EQ(evaluator.compiles, 1);
}

} // namespace
} // namespace lowtune
