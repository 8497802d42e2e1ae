// Merging gives the same contents in any order and any number of times.
#include "db/Merge.h"
#include "db/Database.h"
#include "db/Query.h"
#include "tests/ScratchFolder.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace lowtune {
namespace {

using Words = std::vector<std::string>;

class MergeTest : public testing::Test {
protected:
  /// A run of made-up trials, which may end in finals or a retraction.
  void tune(const std::string &name) {
    Database database(folder / name, Database::Access::Write);
    const auto run = database.beginRun({.target = "cpu", .threads = 1 + draw(4) / 3}, "{}");
    const std::string key = concat("k", draw(2));
    database.addProgram(run, name, {.tasks = {{.key = key, .count = 1 + draw(9)}}});
    std::vector<Final> finals;
    for (int i = 0, count = 1 + draw(4); i < count; ++i) {
      const std::string config = concat("a=", i == 0 ? 0 : 3 * draw(3) + i);
      const double micros = 1 + draw(5);
      const std::int64_t id = database.addTrial(
          run, key, {.config = config, .times = {{micros}, micros}, .codeHash = config}, i == 0);
      finals.push_back({id, {{micros}, micros + draw(2)}, {}, i == 0});
    }
    const Final &last = finals.back();
    if (const int ending = draw(4); ending == 0)
      database.retract(run, key, concat("a=", draw(3)), {FailureKind::WrongResult, name});
    else if (ending > 1)
      database.confirm(run, key, {last.trial, last.times.micros, finals[0].times.micros, finals});
    database.addCounters(run, last.trial, {.occupancy = 0.5});
    if (draw(2))
      database.endRun(run, RunStatus::Done);
  }

  void copy(const std::string &from, const std::string &to) const {
    std::filesystem::copy_file(folder / from, folder / to,
                               std::filesystem::copy_options::overwrite_existing);
  }

  Added merge(const std::string &target, const std::string &source) const {
    return mergeFiles(folder / target, {folder / source});
  }

  /// Every row of every view, with runs named by what is the same in all files.
  Words contents(const std::string &name) const {
    const SQLite::Database db(folder / name, SQLite::OPEN_READWRITE);
    Words lines;
    for (const std::string &view :
         sql::queryTexts(db, "SELECT name FROM sqlite_master WHERE type = 'view'")) {
      std::string line = concat("'", view, "'");
      for (const std::string &column : sql::columnsOf(db, view))
        if (column == "run")
          line += " || (SELECT uid FROM runs WHERE id = run)";
        else if (column != "repeat_command")
          line += concat(" || ' ' || quote(", column, ")");
      for (std::string &row : sql::queryTexts(db, concat("SELECT ", line, " FROM ", view).c_str()))
        lines.push_back(std::move(row));
    }
    std::ranges::sort(lines);
    return lines;
  }

  int draw(int count) { return static_cast<int>(random() % count); }

  ScratchFolder folder;
  std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed)
};

TEST_F(MergeTest, NeitherOrderNorRepetitionMatters) {
  for (int round = 0; round < 12; ++round) {
    // b and c both go on from a, and d knows nothing of them.
    auto named = [&](const char *name) { return concat(name, round); };
    Words files{named("a"), named("b"), named("c"), named("d")};
    tune(files[0]);
    copy(files[0], files[1]);
    copy(files[0], files[2]);
    for (int i : {1, 2, 2, 3, 3})
      tune(files[i]);

    std::optional<Words> expected;
    for (int order = 0; order < 4; ++order) {
      std::ranges::shuffle(files, random);
      copy(files[0], "all");
      for (const std::string &file : files)
        merge("all", file);
      expected = expected.value_or(contents("all"));
      EXPECT_EQ(merge("all", files[1]).trials, 0);
      ASSERT_EQ(contents("all"), *expected) << "round " << round;
    }
  }
}

TEST_F(MergeTest, ALaterStateOfAFileBringsItsWinnerAlong) {
  tune("early");
  copy("early", "late");
  for (int i = 0; i < 8; ++i)
    tune("late");
  const Words expected = contents("late");
  merge("late", "early");
  EXPECT_EQ(contents("late"), expected);
  EXPECT_EQ(merge("early", "late").runs, 8);
  EXPECT_EQ(contents("early"), expected);
}

TEST_F(MergeTest, TheFasterOfTwoWinnersStandsUnconfirmed) {
  for (const auto &[name, micros] : {std::pair("a", 7.0), {"b", 5.0}}) {
    Database database(folder / name, Database::Access::Write);
    const auto run = database.beginRun({.target = "cpu"}, "{}");
    database.addProgram(run, "", {.tasks = {{.key = "k"}}});
    database.addTrial(run, "k", {.config = "default", .times = {{9}, 9}}, true);
    const std::int64_t id =
        database.addTrial(run, "k", {.config = name, .times = {{micros}, micros}}, false);
    database.confirm(run, "k", {id, micros, 9, {}});
  }
  EXPECT_EQ(merge("a", "b").contested, 1);
  const Winner winner = Database(folder / "a", Database::Access::Read).winners().at(0);
  EXPECT_EQ(concat(winner.config, " ", winner.micros, " ", winner.defaultMicros.value(), " ",
                   winner.trials),
            "b 5 9 3");
  EXPECT_FALSE(winner.confirmed);
}

} // namespace
} // namespace lowtune
