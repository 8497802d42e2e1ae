// What the report makes of a database, and the command's answers to bad usage.
#include "report/Report.h"
#include "core/recipe/RecipeTask.h"
#include "db/Database.h"
#include "report/page/Page.h"
#include "tests/report/Sample.h"

#include "llvm/Support/JSON.h"

#include <gmock/gmock.h>

namespace lowtune::report {
namespace {

using testing::HasSubstr;

const TaskResult &taskOf(const Section &section, const std::string &key) {
  return section.tasks.at(
      std::ranges::find(section.tasks, key, [](const TaskResult &r) { return r.task.key; }) -
      section.tasks.begin());
}

TEST_F(Sample, EstimatesHaveASectionOfTheirOwn) {
  const std::vector<Section> sections = analyze(Survey(db, {}));
  ASSERT_EQ(sections.size(), 2U);
  EXPECT_FALSE(sections[0].setup.estimated);
  EXPECT_EQ(sections[0].trials, 8);
  EXPECT_EQ(taskOf(sections[0], "product").best.value().micros, 100);
  EXPECT_EQ(taskOf(sections[1], "product").best.value().micros, 2);
  EXPECT_DOUBLE_EQ(sections[0].flopRoof.value().perSecond, 8e6 / 100e-6);
  EXPECT_DOUBLE_EQ(sections[0].byteRoof.value().perSecond, 8e4 / 10e-6);
  EXPECT_DOUBLE_EQ(sections[1].knobs.at(0).contrasts.at(0).effect.ratio, 3);
}

TEST_F(Sample, ARunIsNotCreditedWithWhatALaterOneFound) {
  const std::vector<Section> first = analyze(Survey(db, {1})), last = analyze(Survey(db, {3}));
  ASSERT_EQ(first.size(), 1U);
  EXPECT_EQ(taskOf(first[0], "scale").best.value().micros, 40);
  EXPECT_EQ(taskOf(first[0], "scale").records.size(), 2U);
  ASSERT_EQ(last.at(0).tasks.size(), 1U);
  EXPECT_EQ(last[0].trials, 1);
  EXPECT_EQ(shownSpeedup(last[0].tasks[0].best.value().comparison.value()), 5);
}

TEST_F(Sample, ARunKeepsItsFinalsAfterItsWinnerIsBeaten) {
  Database database(db, Database::Access::Write);
  const auto run = database.beginRun(database.winners("scale").at(0).setup, "{}");
  database.addTrial(run, "product", {.config = "tile=8,k=a", .times = {{7}, 7}}, false);
  const Best then = taskOf(analyze(Survey(db, {1})).at(0), "product").best.value();
  const Best now = taskOf(analyze(Survey(db, {})).at(0), "product").best.value();
  EXPECT_TRUE(then.confirmed);
  EXPECT_EQ(then.comparison.value().rounds, 3);
  EXPECT_EQ(shownSpeedup(then.comparison.value()), 4);
  EXPECT_FALSE(now.confirmed);
  EXPECT_EQ(now.micros, 7);
}

TEST_F(Sample, ARecipeHasItsOwnStudyAndFailures) {
  Database database(db, Database::Access::Write);
  const auto run = database.beginRun(database.winners("scale").at(0).setup, "{}");
  const auto recipe = std::make_shared<RecipeTask>(RecipeTask{.recipe = {"/r/<b>.toml", "text"}});
  database.addProgram(run, "/again.mlir",
                      {.tasks = {{.key = "mine", .count = 1, .recipe = recipe}}}, {}, "hash");
  database.addTrial(run, "mine", {.config = "tile=1", .times = {{10}, 10}, .codeHash = "a"}, true);
  database.addTrial(run, "mine", {.config = "tile=2", .times = {{30}, 30}, .codeHash = "b"}, false);
  database.addPlainTiming(run, "mine", {4, 1});
  for (const char *pass : {"cse", "sccp"})
    database.addTrial(run, "mine",
                      {.config = concat("pass=", pass),
                       .failure = FailureKind::Crash,
                       .reason = concat("the pass crashed\n", std::string(9000, 'x'),
                                        "\nmlir-opt --", pass, " <in >out")},
                      false);

  const std::vector<Section> sections = analyze(Survey(db, {}));
  const Section &section = sections.at(0);
  const KnobStudy &knob = section.knobs.back();
  EXPECT_EQ(knob.name + " of " + knob.recipe, "tile of /r/<b>.toml");
  EXPECT_DOUBLE_EQ(knob.contrasts.at(0).effect.ratio, 3);
  EXPECT_EQ(std::ranges::count(section.causes, "/r/<b>.toml", &Cause::recipe), 1);
  EXPECT_EQ(section.sideBySide.at(0).withRecipe.value().micros, 10);
  const std::string page = renderPage(sections, "");
  EXPECT_THAT(page, HasSubstr("\nmlir-opt --cse &lt;in &gt;out</pre>"));
  EXPECT_THAT(page, HasSubstr("recipe <bdi>&lt;b&gt;.toml"));
  EXPECT_THAT(page, HasSubstr("beats the winner"));
}

TEST_F(Sample, TheJsonHasTheStudy) {
  ASSERT_EQ(report({"--json", "--run", "1,3"}), 0);
  const llvm::json::Value json = llvm::cantFail(llvm::json::parse(folder.read("stdout")));
  auto first = [](const llvm::json::Object *object, const char *key) {
    return object->getArray(key)->front().getAsObject();
  };
  const llvm::json::Object *section = first(json.getAsObject(), "sections");
  const llvm::json::Object *effect = first(first(section, "knobs"), "effects");
  EXPECT_EQ(section->getString("evidence"), "measured");
  EXPECT_EQ(effect->getString("value"), "2");
  EXPECT_EQ(effect->getInteger("pairs"), 2);
  EXPECT_NEAR(effect->getNumber("ratio").value(), std::sqrt(0.25 * 0.8), 1e-12);
}

TEST_F(Sample, BadUsageNamesItsCauseAndWritesNothing) {
  const std::string page = folder / "page.html", before = folder.read("<b>&.db");
  const std::pair<std::vector<std::string>, const char *> cases[]{
      {{}, "give -o"},
      {{"-o", page, "--run", "1", "9"}, "has no run 9; its latest is 3"},
      {{"-o", page, "--run", "last"}, "--run takes a whole number"},
      {{"-o", db}, "would overwrite"},
      {{"-o", folder / "none/page.html"}, "folder does not exist"},
      {{"-o", "-", "--json"}, "both take standard output"}};
  for (const auto &[words, said] : cases) {
    EXPECT_EQ(report(words), 2) << said;
    EXPECT_THAT(folder.read("stderr"), HasSubstr(said));
  }
  EXPECT_TRUE(folder.read("<b>&.db") == before);
  db = folder / "missing.db";
  EXPECT_EQ(report({"-o", page}), 1);
  EXPECT_FALSE(folder.has("page.html") || folder.has("missing.db"));
}

} // namespace
} // namespace lowtune::report
