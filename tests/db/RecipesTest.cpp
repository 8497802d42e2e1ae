// Recipes and times as written, through all that stores, moves and reads them.
#include "core/recipe/RecipeTask.h"
#include "db/Audit.h"
#include "db/Connection.h"
#include "db/Database.h"
#include "db/Dump.h"
#include "db/Prune.h"
#include "db/Query.h"
#include "db/Standings.h"
#include "db/StoredFiles.h"
#include "db/WinnersExport.h"
#include "tests/ScratchFolder.h"

#include <gmock/gmock.h>

namespace lowtune {
namespace {

using namespace std::string_literals;
using Access = Database::Access;
using testing::ElementsAre;

/// A run with one trial of a program that is one launch.
struct Tuning {
  std::string key;
  double micros = 1;
  std::optional<RecipeFile> recipe = {};
  std::string contents = "func", precision = "default";
  std::vector<std::string> arguments = {};
  Setup setup = {.target = "cpu", .timer = "clock"};
  std::optional<double> asWritten = {};
  Assembly assembly = {};

  Program program() const {
    Task task{.key = key, .source = "loops", .count = 1};
    task.precision = precision == "strict" ? Precision::Strict : Precision::Default;
    if (recipe)
      task.recipe = std::make_shared<RecipeTask>(RecipeTask{.recipe = *recipe});
    return {.signature = {.name = "f"}, .plan = {.steps = {Launch()}}, .tasks = {task}};
  }

  lowtune::Run storeIn(Database &database) const {
    const auto run = database.beginRun(setup, concat(R"({"precision": ")", precision, "\"}"));
    const std::int64_t id =
        database.addProgram(run, "/m/f.mlir", program(), arguments, database.addFile(contents));
    database.addTrial(run, key, {.config = concat("a=", micros), .times = {{micros}, micros}},
                      true);
    if (asWritten)
      database.addPlainTiming(run, key, {asWritten, 1});
    database.addAssembly(id, assembly);
    return run;
  }
};

class StoredRecipes : public testing::Test {
protected:
  void tune(const std::string &file, const std::vector<Tuning> &tunings) const {
    Database database(folder / file, Access::Write);
    for (const Tuning &tuning : tunings)
      database.endRun(tuning.storeIn(database), RunStatus::Done);
  }

  /// "KEY RECIPE AS-WRITTEN" of each winner.
  std::vector<std::string> winners(const std::string &file) const {
    std::vector<std::string> lines;
    for (const Winner &w : Database(folder / file, Access::Read).winners())
      lines.push_back(concat(w.taskKey, " ", w.recipe, " ", w.asWrittenMicros.value_or(0)));
    return lines;
  }

  std::set<std::string> sources(const std::string &file) const {
    std::set<std::string> lines;
    for (const TunedProgram &tuned : Database(folder / file, Access::Read).tunedPrograms())
      lines.insert(concat(tuned.program.source.label(), ": ",
                          tuned.program.source.recipeContents.value_or("none")));
    return lines;
  }

  /// "AS-WRITTEN OWN RECIPE", each as TIME@RUN, for the program of a run.
  std::string sideBySide(std::int64_t run) const {
    const auto all = Database(folder / "a.db", Access::Read).sideBySide({.runs = {run}});
    auto text = [](const std::optional<CallTime> &time) {
      return time ? concat(time->micros, "@", time->run, " ") : "- ";
    };
    return all.size() != 1 ? concat(all.size(), " programs")
                           : text(all[0].asWritten) + text(all[0].withSchedules) +
                                 text(all[0].withRecipe) + all[0].recipe;
  }

  const RecipeFile stock{stockRecipe, "pipeline = 'cse'"},
      mine{"/r/mine.mlir", "ML\xefR\0 secret"s};
  const std::vector<Tuning> three{{.key = "own", .micros = 2, .asWritten = 9},
                                  {.key = "r1", .micros = 5, .recipe = stock, .asWritten = 8},
                                  {.key = "r2", .micros = 4, .recipe = mine}};
  const std::set<std::string> threeSources{"/m/f.mlir: none", "/m/f.mlir with stock: " + stock.text,
                                           "/m/f.mlir with /r/mine.mlir: " + mine.text};
  ScratchFolder folder;
};

TEST_F(StoredRecipes, TheyComeThroughAMergeAnExportAndAPrune) {
  tune("a.db", three);
  // Here the recipes get other ids.
  tune("merged.db", {three[2]});
  mergeFiles(folder / "merged.db", {folder / "a.db"});
  importDump(folder / "imported.db", printDump(folder / "a.db"), "");
  prune(folder / "a.db", /*allInputs=*/true, /*dryRun=*/false);
  for (const char *file : {"a.db", "merged.db", "imported.db"}) {
    EXPECT_THAT(winners(file), ElementsAre("own  9", "r1 stock 8", "r2 /r/mine.mlir 0")) << file;
    EXPECT_EQ(sources(file), threeSources) << file;
    EXPECT_THAT(audit(folder / file).problems, testing::IsEmpty()) << file;
  }
  const Database database(folder / "imported.db", Access::Read);
  EXPECT_EQ(database.storedRun(1).programs.at(0).source.recipeContents, std::nullopt);
  EXPECT_EQ(database.storedRun(3).programs.at(0).source.recipeContents, mine.text);
}

TEST_F(StoredRecipes, AnExportOfWinnersWithholdsThemUntilTheWholeIsMerged) {
  tune("a.db", three);
  const std::string text = printWinners(folder / "a.db");
  EXPECT_THAT(text, testing::Not(testing::ContainsRegex("mine|secret|hex")));
  importDump(folder / "b.db", text, "");
  EXPECT_THAT(winners("b.db"), ElementsAre("own  9", "r1 stock 8", "r2 (withheld) 0"));
  EXPECT_THAT(audit(folder / "b.db").problems, testing::IsEmpty());
  mergeFiles(folder / "b.db", {folder / "a.db"});
  EXPECT_EQ(sources("b.db"), threeSources);
}

TEST_F(StoredRecipes, ARunThatLosesItsFileKeepsThem) {
  Database database(folder / "a.db", Access::Write);
  const auto run = Tuning{.key = "r", .recipe = mine, .asWritten = 7}.storeIn(database);
  std::filesystem::remove(folder / "a.db");
  EXPECT_THROW(database.endRun(run, RunStatus::Done), DatabaseLost);
  importDump(folder / "b.db", printDump(database.location()), "");
  EXPECT_THAT(winners("b.db"), ElementsAre("r /r/mine.mlir 7"));
  EXPECT_THAT(sources("b.db"), ElementsAre("/m/f.mlir with /r/mine.mlir: " + mine.text));
}

TEST_F(StoredRecipes, ADamagedOneIsFound) {
  tune("a.db", three);
  openForWriting(folder / "a.db")->exec("UPDATE recipes SET text = 'other' WHERE id = 1");
  EXPECT_THAT(audit(folder / "a.db").problems, ElementsAre(testing::HasSubstr("of a recipe")));
}

TEST_F(StoredRecipes, EachHasItsOwnLatestEdit) {
  tune("a.db", {{.key = "own", .contents = "first"},
                {.key = "r1", .recipe = stock, .contents = "second"},
                {.key = "r2", .recipe = stock, .contents = "third"}});
  EXPECT_EQ(prune(folder / "a.db", false, false).droppedFiles, 1);
  EXPECT_EQ(Database(folder / "a.db", Access::Read).file(hashOfFile("first")), "first");
}

TEST_F(StoredRecipes, OnlyTasksOfOneTextAreRelated) {
  tune("a.db", three);
  tune("a.db", {{.key = "r3", .recipe = RecipeFile{"/r/copy.toml", stock.text}, .contents = "g"},
                {.key = "r4", .recipe = stock, .precision = "strict"}});
  const Database database(folder / "a.db", Access::Read);
  auto relatives = [&](const Outline &outline) {
    std::vector<std::string> keys;
    for (const Relative &r : database.relatives(outline, [](auto &, auto &) { return 0.0; }, 9))
      keys.push_back(r.taskKey);
    return keys;
  };
  EXPECT_THAT(relatives(database.outline("own")), ElementsAre("own"));
  EXPECT_THAT(relatives(database.outline("r1")), ElementsAre("r1", "r3", "r4"));
  EXPECT_THAT(relatives(outlineOf(three[2].program(), 0)), ElementsAre("r2"));
  const Task strict = Tuning{.key = "new", .precision = "strict"}.program().tasks[0];
  EXPECT_EQ(database.select(wantedFor(three[0].setup), strict).alternatives.size(), 1);

  const Standings standings(folder / "a.db");
  EXPECT_EQ(standings.sourceOf("r1"), standings.sourceOf("r4"));
  for (const char *other : {"own", "r2", "r3"})
    EXPECT_NE(standings.sourceOf("r1"), standings.sourceOf(other));
}

TEST_F(StoredRecipes, TheFastestStandsBesideTheSameProgramOnly) {
  const Assembly failed{.check = Assembly::Check::Failed};
  tune("a.db", {three[1],
                three[2],
                {.key = "own", .micros = 2, .assembly = {.asWrittenMicros = 7}},
                {.key = "a", .recipe = stock, .contents = "other"},
                {.key = "b", .recipe = stock, .precision = "strict"},
                {.key = "c", .recipe = stock, .arguments = {"n=1"}},
                {.key = "d", .recipe = stock, .setup = {.target = "cpu", .estimated = true}},
                {.key = "e", .recipe = RecipeFile{"/r/wrong.toml", "w"}, .assembly = failed}});
  for (const int run : {1, 2, 3})
    EXPECT_EQ(sideBySide(run), "7@3 2@3 4@2 /r/mine.mlir");
  EXPECT_EQ(sideBySide(7), "- - 1@7 stock");

  // An edit replaces a recipe, and winners that are slower as a whole do not ship.
  const Comparison slower{Comparison::Verdict::Slower, 5, 3.5, 3};
  tune("a.db", {{.key = "r3", .micros = 6, .recipe = RecipeFile{mine.path, "edited"}},
                {.key = "own", .micros = 2.5, .assembly = {.comparison = slower}}});
  EXPECT_EQ(sideBySide(1), "7@3 3@10 5@1 stock");
}

TEST_F(StoredRecipes, AnOlderFileHasNoneAndKnowsItsLoneLaunches) {
  openForWriting(folder / "a.db", migrations().first(4))->exec(R"(
      INSERT INTO setups VALUES (1, 'cpu', 'measured', '', '', '', '', 0, 1, '', 'clock');
      INSERT INTO runs (id, setup_id, settings) VALUES (1, 1, '{}'), (2, 1, '{}');
      INSERT INTO tasks (id, key, summary, precision, operations, source, kind, structure,
                         parallel_extents, inner_extents)
      VALUES (1, 'own', '', 'default', 1, '', '', '', '[]', '[]');
      INSERT INTO programs VALUES (1, 1, 'once', 'f', '[]', 'a'), (2, 2, 'twice', 'f', '[]', 'b');
      INSERT INTO program_tasks VALUES (1, 1, 1), (1, 2, 2);
      INSERT INTO trials (id, run_id, position, task_id, setup_id, config, is_default, status,
                          time_us, compile_s, measure_s) VALUES (1, 1, 1, 1, 1, '', 1, 'ok', 3, 0, 0);
      INSERT INTO winners (task_id, setup_id, trial_id, best_us, confirmed) VALUES (1, 1, 1, 3, 1))");
  EXPECT_THAT(winners("a.db"), ElementsAre("own  0"));
  EXPECT_EQ(sideBySide(1), "- 3@1 - ");
  EXPECT_EQ(sideBySide(2), "0 programs");
}

} // namespace
} // namespace lowtune
