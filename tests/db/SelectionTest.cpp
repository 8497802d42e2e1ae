// Which winner applies, what keeps the others from it, and when a failed program vetoes them.
#include "core/Compiler.h"
#include "db/Database.h"
#include "db/Merge.h"
#include "tests/ScratchFolder.h"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

namespace lowtune {
namespace {

using Mismatch::Device, Mismatch::Evidence, Mismatch::Threads, Mismatch::Toolchain;
using testing::ElementsAre;
using testing::IsEmpty;

lowtune::Setup here() {
  return {.target = "cpu", .device = "Alpha (x1)", .llvm = "22", .threads = 2};
}

template <typename Field, typename Value>
lowtune::Setup with(lowtune::Setup setup, Field lowtune::Setup::*field, const Value &value) {
  setup.*field = value;
  return setup;
}

TEST(Mismatches, NameTheCauseAndNotWhatFollowsFromIt) {
  using S = lowtune::Setup;
  const Wanted wanted = wantedFor(here());
  EXPECT_THAT(mismatches(wanted, here()), IsEmpty());
  EXPECT_THAT(mismatches(wanted, with(here(), &S::threads, 8)), ElementsAre(Threads));
  EXPECT_THAT(mismatches(wanted, with(here(), &S::device, "Alpha (x2)")), ElementsAre(Device));
  EXPECT_THAT(mismatches(wanted, with(here(), &S::target, "cpu:znver4")),
              ElementsAre(Mismatch::Target));
  const S emulated{.target = "cuda:sm_90",
                   .estimated = true,
                   .device = "emulated sm_90",
                   .llvm = "22",
                   .ptxas = "13",
                   .loweringVersion = loweringVersion(TargetKind::Cuda),
                   .timer = "model"};
  EXPECT_THAT(mismatches(wanted, emulated), ElementsAre(Mismatch::Target, Evidence));
  EXPECT_THAT(mismatches(wantedOnAnyCard(with(emulated, &S::timer, "")), emulated),
              ElementsAre(Evidence));
}

TEST(Mismatches, OnlyAnUpgradeMakesAWinnerStale) {
  using S = lowtune::Setup;
  const Wanted wanted = wantedFor(here());
  const S old = with(here(), &S::llvm, "21");
  EXPECT_TRUE(isStale(wanted, old));
  EXPECT_EQ(stalenessOf(wanted, old), "LLVM 21, now 22");
  EXPECT_TRUE(isStale(wanted, with(old, &S::device, "Alpha (x0)"))) << "as that LLVM named it";
  EXPECT_TRUE(isStale(wanted, with(here(), &S::driver, "550")));
  EXPECT_FALSE(isStale(wanted, here()));
  EXPECT_FALSE(isStale(wanted, with(here(), &S::timer, "events")));
  EXPECT_FALSE(isStale(wanted, with(old, &S::threads, 8)));
  EXPECT_FALSE(isStale(wanted, with(old, &S::device, "Beta (x1)")));
}

class Selecting : public testing::Test {
protected:
  /// A run in which each task gets a new, faster winner. Gives the program's id.
  std::int64_t tune(const lowtune::Setup &setup, const std::map<std::string, std::string> &configs,
                    Precision precision = Precision::Default) {
    const auto run = database.beginRun(setup, "{}");
    Program program;
    for (const auto &[key, config] : configs)
      program.tasks.push_back({.key = key, .source = key.substr(0, 1), .precision = precision});
    const std::int64_t id = database.addProgram(run, "", program);
    for (const auto &[key, config] : configs)
      database.addTrial(run, key, {.config = config, .times = {{}, micros /= 2}}, false);
    return id;
  }

  Selection select(const lowtune::Setup &setup) const {
    return database.select(wantedFor(setup), {.key = "a", .source = "a"});
  }

  bool vetoes(const std::string &key, const std::string &file = "t.db") const {
    return isVetoed(SQLite::Database(folder / file), wantedFor(here()), key);
  }

  ScratchFolder folder;
  Database database{folder / "t.db", Database::Access::Write};
  double micros = 1024;
};

TEST_F(Selecting, ANamedCpuIsServedFromAnyProcessorAndItsOwnFirst) {
  const lowtune::Setup named = with(here(), &lowtune::Setup::target, "cpu:x86-64-v3");
  tune(named, {{"a", "t=1"}});
  tune(with(named, &lowtune::Setup::device, "Beta (x2)"), {{"a", "t=2"}});
  EXPECT_EQ(select(named).winner.value().config, "t=1");
  EXPECT_EQ(select(with(named, &lowtune::Setup::device, "Gamma")).winner.value().config, "t=2");
  EXPECT_FALSE(select(with(named, &lowtune::Setup::threads, 3)).winner);
  EXPECT_FALSE(select(here()).winner);
}

TEST_F(Selecting, TheNearestAlternativeComesFirst) {
  tune(here(), {{"a, strict", "t=1"}}, Precision::Strict);
  tune(with(with(here(), &lowtune::Setup::threads, 8), &lowtune::Setup::llvm, "21"),
       {{"a", "t=2"}});
  tune(here(), {{"b", "t=3"}}, Precision::Strict);
  const Selection selection = select(here());
  EXPECT_FALSE(selection.winner);
  ASSERT_EQ(selection.alternatives.size(), 2);
  EXPECT_THAT(selection.alternatives[0].mismatches, ElementsAre(Mismatch::Precision));
  EXPECT_EQ(selection.alternatives[0].winner.precision, Precision::Strict);
  EXPECT_THAT(selection.alternatives[1].mismatches, ElementsAre(Threads, Toolchain));
}

TEST_F(Selecting, AVetoLastsWhileAllItsConfigsAreChosen) {
  const std::map<std::string, std::string> configs{{"a", "t=1"}, {"b", "t=1"}};
  tune(here(), {{"c", "t=1"}});
  database.addAssembly(tune(here(), configs),
                       {.key = "ab", .check = Assembly::Check::Failed, .configs = configs});
  EXPECT_TRUE(vetoes("a") && vetoes("b"));
  EXPECT_FALSE(vetoes("c"));
  tune(here(), {{"b", "t=2"}});
  EXPECT_FALSE(vetoes("a") || vetoes("b"));
  tune(here(), {{"b", "t=1"}});
  EXPECT_TRUE(vetoes("a"));
  mergeFiles(folder / "merged.db", {folder / "t.db"});
  EXPECT_TRUE(vetoes("a", "merged.db"));
}

TEST_F(Selecting, AVetoFromAnOlderSchemaHoldsUntilAWinnerChanges) {
  database.addAssembly(tune(here(), {{"a", "t=1"}, {"b", "t=1"}}),
                       {.key = "ab", .check = Assembly::Check::Failed});
  SQLite::Database(folder / "t.db", SQLite::OPEN_READWRITE)
      .exec("UPDATE runs SET ended_at = '2001'; UPDATE trials SET ended_at = '2000'");
  EXPECT_TRUE(vetoes("a") && vetoes("b"));
  tune(here(), {{"b", "t=2"}});
  EXPECT_FALSE(vetoes("a") || vetoes("b"));
}

} // namespace
} // namespace lowtune
