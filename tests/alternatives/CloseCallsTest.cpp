// Verdicts from rounds, and close calls, on made-up times.
#include "api/CloseCalls.h"
#include "api/Rounds.h"
#include "db/Merge.h"
#include "db/Standings.h"
#include "tests/ScratchFolder.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using Outcome = Comparison::Verdict;
using testing::ElementsAre;

Rounds withRatios(const std::vector<double> &ratios) {
  Rounds rounds;
  double speed = 100;
  for (const double ratio : ratios) {
    rounds.incumbent.push_back(speed);
    rounds.challenger.push_back(speed * ratio);
    speed = 230 - speed; // The machine flips between two speeds.
  }
  return rounds;
}

Outcome verdictOn(const std::vector<double> &ratios) {
  Contest contest;
  withRatios(ratios).judge(contest);
  return contest.verdict;
}

TEST(Rounds, AChallengerMustWinEveryRoundOfFewAndByMoreThanOfMany) {
  EXPECT_EQ(verdictOn({0.9, 0.9, 0.9}), Outcome::Faster);
  EXPECT_EQ(verdictOn({0.9, 1.01, 0.9}), Outcome::Tie);
  EXPECT_EQ(verdictOn(std::vector(3, 0.98)), Outcome::Tie);
  EXPECT_EQ(verdictOn(std::vector(6, 0.98)), Outcome::Faster);
  EXPECT_EQ(verdictOn(std::vector(12, 0.995)), Outcome::Tie);
  EXPECT_EQ(verdictOn({1.1, 1.1, 1.1}), Outcome::Slower);
}

TEST(Rounds, AWideMarginOrAThirdLossSettlesEarly) {
  EXPECT_FALSE(withRatios({3}).isSettled());
  EXPECT_TRUE(withRatios({3, 3}).isSettled());
  EXPECT_FALSE(withRatios({0.5, 0.5}).isSettled());
  EXPECT_TRUE(withRatios({0.5, 0.5, 0.5}).isSettled());
  EXPECT_FALSE(withRatios({0.97, 0.97, 0.97}).isSettled());
  EXPECT_FALSE(withRatios({0.9, 1.1, 0.9, 1.1, 0.9, 0.9}).isSettled());
  EXPECT_TRUE(withRatios({1.1, 0.9, 1.1, 1.1}).isSettled());
}

/// Configs are named by their task and their place in its finals; the last is the default.
class CloseCalls : public testing::Test {
protected:
  CloseCalls() {
    for (const char *key : {"a", "b", "light"}) {
      program.plan.steps.emplace_back(Launch{.kernel = static_cast<int>(program.tasks.size())});
      program.tasks.push_back({.key = key, .count = 1});
    }
    id = database.addProgram(run, "f.mlir", program, {}, "", "program");
    holdFinals("a", {100, 102, 104, 120, 130});
    holdFinals("b", {100, 101, 105, 103});
    holdFinals("light", {1, 1.01, 2});
  }

  void holdFinals(const std::string &key, const std::vector<double> &times) {
    std::vector<Final> finals;
    for (const double micros : times) {
      const std::string config = concat(key, finals.size());
      const bool isDefault = finals.size() + 1 == times.size();
      const Trial trial{.config = config, .times = {{micros}, micros}, .codeHash = config};
      finals.push_back({database.addTrial(run, key, trial, isDefault),
                        trial.times,
                        {micros, micros},
                        isDefault,
                        finals.empty()});
    }
    database.confirm(run, key, {finals[0].trial, times[0], times.back(), finals});
  }

  /// A config takes 100 us inside the program, unless `inside` says otherwise.
  void hold(const std::map<std::string, double> &inside, int allowedRounds = 100,
            const std::string &wrong = "") {
    int timings = 0;
    holdCloseCalls(
        findCloseCalls(database, run, program), {{"a", "a0"}, {"b", "b0"}, {"light", "light0"}},
        {.build = [&](const Configs &configs) -> CloseCallBench::Timer {
           return [&, configs] {
             ++timings;
             std::map<std::string, double> micros;
             for (const auto &[key, config] : configs)
               micros[key] = inside.contains(config) ? inside.at(config) : 100;
             return micros;
           };
         },
         .check =
             [&](const std::string &, const std::string &config) {
               if (config == wrong)
                 throw VariantFailure(FailureKind::WrongResult, "a NaN");
             },
         .hasTime = [&](int rounds) { return timings / 2 + rounds <= allowedRounds; },
         .record = [&](const Contest &contest) { database.addContest(run, id, contest); }});
  }

  Winner winnerOf(const std::string &key) const { return database.winner(run, key).value(); }

  ScratchFolder folder;
  Database database{folder / "a.db", Database::Access::Write};
  const lowtune::Run run = database.beginRun({.target = "cpu"}, "{}");
  Program program;
  std::int64_t id = 0;
};

TEST_F(CloseCalls, RivalsAreNearHeavyAndNoSlowerThanTheDefault) {
  const std::vector<CloseCall> calls = findCloseCalls(database, run, program);
  ASSERT_EQ(calls.size(), 2U);
  EXPECT_THAT(calls[0].rivals, ElementsAre("a1", "a2"));
  EXPECT_THAT(calls[1].rivals, ElementsAre("b1", "b3"));
  EXPECT_TRUE(findCloseCalls(database, database.beginRun(run.setup, "{}"), program).empty());
}

TEST_F(CloseCalls, TheTimeInsideTheProgramDecidesTheStoredWinner) {
  std::filesystem::copy_file(folder / "a.db", folder / "before.db");
  hold({{"a1", 90}, {"a2", 95}, {"b1", 110}, {"b3", 100.5}});
  const Winner winner = winnerOf("a");
  EXPECT_EQ(winner.config, "a1");
  EXPECT_EQ(winner.micros, 102);
  EXPECT_TRUE(winner.confirmed);
  EXPECT_EQ(winnerOf("b").config, "b0");

  const std::vector<Contest> contests = database.contests(run.setup, "program");
  ASSERT_EQ(contests.size(), 4U);
  EXPECT_EQ(contests[2].incumbent.config, "a1");
  EXPECT_EQ(contests[2].challenger.micros, 95);
  EXPECT_EQ(contests[2].verdict, Outcome::Slower);

  mergeFiles(folder / "before.db", {folder / "a.db"});
  EXPECT_EQ(Database(folder / "before.db", Database::Access::Read).winner(run, "a").value().config,
            "a1");

  database.addTrial(database.beginRun(run.setup, "{}"), "a",
                    {.config = "later", .times = {{50}, 50}, .codeHash = "later"}, false);
  EXPECT_EQ(Standings(folder / "a.db").ranking(winnerOf("a"), {run.id}, 1).at(0).config, "a1");
}

TEST_F(CloseCalls, ARivalThatFailsItsCheckLoses) {
  hold({{"a1", 50}}, 100, "a1");
  EXPECT_EQ(winnerOf("a").config, "a0");
  EXPECT_EQ(database.contests(run.setup, "program").at(0).failure, "a NaN");
}

TEST_F(CloseCalls, NothingIsDecidedOnTooFewRounds) {
  hold({{"a1", 50}}, 5);
  EXPECT_TRUE(database.contests(run.setup, "program").empty());
  hold({{"a2", 50}}, 6);
  EXPECT_EQ(winnerOf("a").config, "a0");
}

} // namespace
} // namespace lowtune
