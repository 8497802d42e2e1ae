// The driver, on made-up spaces and times, and by a made-up clock.
#include "core/Call.h"
#include "core/recipe/RecipeTask.h"
#include "measure/Comparison.h"
#include "search/Driver.h"
#include "search/Stale.h"
#include "tests/ScratchFolder.h"

#include <algorithm>
#include <cmath>
#include <gmock/gmock.h>

namespace lowtune {
namespace {

Knob numbers(const std::string &name, std::int64_t count) {
  Knob knob{name, {}, {}};
  for (std::int64_t i = 0; i < count; ++i)
    knob.values.emplace_back(i);
  return knob;
}

/// 3 configs with route=plain, and 3 x 4 - 1 with route=tiled.
Space smallSpace() {
  Knob tile = numbers("tile", 4);
  tile.condition = Condition::is("route", {"tiled"});
  return Space({{"route", {"plain", "tiled"}, {}}, tile, numbers("unroll", 3)}, {{0, 2, 1}},
               [](const Config &config) {
                 return config == Config{{1, 3, 2}} ? std::optional<std::string>("too big")
                                                    : std::nullopt;
               });
}

Space largeSpace() {
  return Space({numbers("a", 40), numbers("b", 40)}, {{0, 0}},
               [](const Config &) { return std::nullopt; });
}

/// A variant's code is its config, unless `codeOf` says otherwise.
struct DummyEvaluator : Evaluator {
  explicit DummyEvaluator(double &now) : now(now) {}

  int batchSize() const override { return 3; }
  bool overlaps() const override { return overlapping; }
  void startBuilding(const std::vector<std::string> &configs) override { building = configs; }

  std::vector<Build> finishBuilding() override {
    std::vector<Build> builds;
    for (const std::string &config : std::exchange(building, {})) {
      builds.push_back({Artifact{.modules = {{.ptx = codeOf(config)}}}, std::nullopt, 0.25});
      now += 0.25;
      ++compiles;
    }
    return builds;
  }

  void prepare() override {
    if (!hasReference)
      throw ReferenceFailure("no reference");
  }

  void checkOnHarshData(const Artifact &artifact, int) override {
    checkedHarshly.push_back(artifact.modules[0].ptx);
    if (failsOnHarshData(artifact.modules[0].ptx))
      throw VariantFailure(FailureKind::WrongResult, "a NaN");
  }
  std::function<bool(const std::string &)> failsOnHarshData = [](const auto &) { return false; };
  std::vector<std::string> checkedHarshly;

  void check(const Artifact &artifact) override {
    checked.insert(artifact.modules[0].ptx);
    now += 0.01;
  }

  Timing time(const Artifact &artifact, const TimingPolicy &policy) override {
    const std::string &code = artifact.modules[0].ptx;
    EXPECT_TRUE(checked.contains(code));
    EXPECT_TRUE(overlapping || building.empty());
    now += policy.seconds + 0.005;
    return {{timeOf(code, timings[code]++)}};
  }

  double &now;
  bool overlapping = false, hasReference = true;
  int compiles = 0;
  std::function<std::string(const std::string &)> codeOf = std::identity();
  std::function<double(const std::string &, int earlierTimings)> timeOf =
      [](const std::string &code, int) { return code == fastest ? 5 : 10; };
  static constexpr const char *fastest = "route=tiled,tile=1,unroll=2";
  std::vector<std::string> building;
  std::set<std::string> checked;
  std::map<std::string, int> timings;
};

class DriverTest : public testing::Test {
protected:
  /// Gives the new trials.
  std::vector<Trial> tune(SearchSettings settings, double keptBack = 0) {
    settings.strategy = strategy;
    now = 0;
    order.clear();
    run = database.beginRun(setup, "{}");
    database.addProgram(run, "", program);
    std::vector<Trial> added;
    Driver driver({database, run, settings, [&] { return now; },
                   [&](const Task &task, const Trial &trial, const TaskProgress &) {
                     added.push_back(trial);
                     order.push_back(task.key);
                   },
                   explores});
    const TaskSearch &first = driver.add(program.tasks[0], space, evaluators[0]);
    for (std::size_t t = 1; t < program.tasks.size(); ++t)
      driver.add(program.tasks[t], space, evaluators[t]);
    driver.tune(keptBack);
    retracted = first.retracted;
    return added;
  }
  Winner winner(const std::string &key = "k") const { return database.winner(run, key).value(); }

  DummyEvaluator &addTask(const std::string &key, std::int64_t count, double micros) {
    program.tasks.push_back({.key = key, .count = count});
    DummyEvaluator &added = evaluators.emplace_back(now);
    added.timeOf = [micros](const std::string &, int) { return micros; };
    return added;
  }
  std::int64_t trialsOf(const std::string &key) const { return std::ranges::count(order, key); }

  std::vector<Trial> retracted; ///< In the first task, by the last tuning.
  ScratchFolder folder;
  Database database{folder / "t.db", Database::Access::Write};
  lowtune::Setup setup{.target = "cpu"};
  lowtune::Run run;
  std::string strategy = "random";
  bool explores = true;
  Space space = smallSpace();
  Program program{.tasks = {{.key = "k", .count = 1}}};
  double now = 0;
  std::deque<DummyEvaluator> evaluators{DummyEvaluator(now)};
  DummyEvaluator &evaluator = evaluators.front();
  std::vector<std::string> order;
  const std::string defaultLine = "route=plain,unroll=1";
};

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
  static std::ptrdiff_t twinsIn(const std::vector<Trial> &trials) {
    return std::ranges::count_if(trials, [](const Trial &t) { return !t.sameAs.empty(); });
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

TEST_F(DriverTest, TimesEqualCodeOnceEvenAcrossRuns) {
  evaluator.codeOf = [](const std::string &) { return "same"; };
  tune({.trials = 4});
  EXPECT_EQ(tune({.trials = 8}).back().sameAs, defaultLine);
  EXPECT_EQ(evaluator.timings["same"], 1);
  EXPECT_EQ(winner().config, defaultLine);
}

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

} // namespace
} // namespace lowtune
