// `best`, `compare` and the library, on a database whose times are made up.
#include "core/Compiler.h"
#include "core/recipe/RecipeTask.h"
#include "db/Database.h"
#include "db/Schema.h"
#include "lowtune/Lookup.h"
#include "tests/ScratchFolder.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

namespace lowtune {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Words = std::vector<std::string>;

lowtune::Setup cpu(const std::string &device, int threads = 2) {
  return {.target = "cpu",
          .device = device,
          .llvm = LLVM_VERSION_STRING,
          .loweringVersion = loweringVersion(TargetKind::Cpu),
          .threads = threads};
}

class Queries : public testing::Test {
protected:
  /// Runs 1 and 2 are on Alpha, 3 on Beta, 4 is stale and 5 is emulated.
  Queries() {
    std::filesystem::current_path(folder / "");
    Database database("lowtune.db", Database::Access::Write);
    lowtune::Run run;
    auto begin = [&](const lowtune::Setup &setup, const std::string &path, const Words &keys,
                     int seed = 0) {
      run = database.beginRun(setup, concat(R"({"seed": )", seed, "}"),
                              seed ? "[knobs]\nt = ['2', '3']" : "");
      Program program{.signature = {.name = "main"}};
      for (const std::string &key : keys)
        program.tasks.push_back({.key = key, .source = key, .count = run.id});
      database.addProgram(run, path, program);
    };
    auto add = [&](const char *key, const std::string &config, double micros, double drift = 1,
                   const std::string &code = "") {
      return database.addTrial(run, key,
                               {.config = config,
                                .times = {{micros}, micros},
                                .codeHash = code.empty() ? config : code,
                                .sameAs = code,
                                .drift = drift},
                               config == "t=0");
    };
    auto confirm = [&](const char *key, std::int64_t winner, double micros, std::int64_t base) {
      const Final ofWinner{
          winner, {{micros, micros}, micros}, {micros - 1, micros + 1}, false, true};
      const Final ofDefault{base, {{100, 100}, 100}, {99, 101}, true, false};
      database.confirm(run, key, {winner, micros, 100, {ofWinner, ofDefault}});
    };

    begin(cpu("Alpha (x1)"), "/models/net.mlir", {"aa11", "ab22"});
    const std::int64_t base = add("aa11", "t=0", 100), other = add("ab22", "t=0", 100);
    confirm("aa11", add("aa11", "t=1", 49), 50, base);
    confirm("ab22", add("ab22", "t=1", 30), 30, other);
    begin(cpu("Alpha (x1)"), "/models/net.mlir", {"aa11", "ab22"}, 7);
    add("aa11", "t=3", 60);
    add("aa11", "t=4", 80, /*drift=*/2);
    database.addTrial(run, "aa11", {.config = "t=5", .failure = FailureKind::Crash}, false);
    const std::int64_t fastest = add("aa11", "t=2", 20);
    add("aa11", "t=6", 20, 1, "t=2");
    confirm("aa11", fastest, 20, base);

    begin(cpu("Beta (x2)", 8), "/=SUM(1,\"x\").mlir", {"aa11", "cc33"});
    confirm("aa11", add("aa11", "t=7", 21), 21, add("aa11", "t=0", 100));
    add("cc33", "t=0", 5);

    lowtune::Setup old = cpu("Alpha (x1)");
    old.llvm = "1.2.3";
    begin(old, "/old.mlir", {"aa11", "dd44"});
    add("aa11", "t=8", 1);
    add("dd44", "t=9", 2);

    begin({"cuda:sm_90", true, "emulated sm_90", "", LLVM_VERSION_STRING, "",
           loweringVersion(TargetKind::Cuda)},
          "/gpu.mlir", {"aa11"});
    add("aa11", "t=0", 3);
  }
  ~Queries() override { std::filesystem::current_path(home); }

  int lowtune(const Words &words) {
    std::vector<llvm::StringRef> argv{"lowtune"};
    argv.insert(argv.end(), words.begin(), words.end());
    folder.write("stdout", "");
    folder.write("stderr", "");
    return llvm::sys::ExecuteAndWait(LOWTUNE_BINARY_DIR "/bin/lowtune", argv, std::nullopt,
                                     {std::nullopt, "stdout", "stderr"});
  }

  llvm::json::Value ask(Words words) {
    words.emplace_back("--json");
    lowtune(words);
    return llvm::cantFail(llvm::json::parse(folder.read("stdout")));
  }

  /// For each object of a list, the named members joined by spaces.
  static Words pick(const llvm::json::Value &object, const char *list, const Words &keys) {
    Words rows;
    for (const llvm::json::Value &item : *object.getAsObject()->getArray(list)) {
      std::string &row = rows.emplace_back();
      for (const std::string &key : keys) {
        const llvm::json::Value &value = *item.getAsObject()->get(key);
        row += (row.empty() ? "" : " ") + (value.getAsString() ? value.getAsString()->str()
                                                               : llvm::formatv("{0}", value).str());
      }
    }
    return rows;
  }

  Words tasks(const Words &words, const Words &keys) { return pick(ask(words), "tasks", keys); }

  const std::filesystem::path home = std::filesystem::current_path();
  ScratchFolder folder;
};

TEST_F(Queries, FiltersNarrowTogether) {
  EXPECT_THAT(tasks({"best", "--task", "AB"}, {"key"}), ElementsAre("ab22"));
  EXPECT_THAT(tasks({"best", "--device", "beta"}, {"key", "config"}),
              ElementsAre("aa11 t=7", "cc33 t=0"));
  for (const char *name : {"net", "net.mlir", "models/net.mlir", "/models/./net.mlir"})
    EXPECT_THAT(tasks({"best", "--model", name, "--device", "Beta"}, {"key", "count"}),
                ElementsAre("aa11 2"));
  EXPECT_THAT(tasks({"best", "--model", "main", "--task", "c"}, {"key"}), ElementsAre("cc33"));
  for (const char *option : {"--task", "--model", "--device"})
    for (const char *text : {"%", "____", "' OR 1 --", "et.mlir"})
      EXPECT_EQ(lowtune({"best", option, text}), 1) << option << text;
}

TEST_F(Queries, ARunKeepsTheWinnersThatItEndedWith) {
  const Words keys{"key", "config", "best_us", "best_interval_us", "trials", "confirmed"};
  EXPECT_THAT(tasks({"best", "--run", "1"}, keys),
              ElementsAre("aa11 t=1 50 [49,51] 2 true", "ab22 t=1 30 [29,31] 2 true"));
  EXPECT_THAT(tasks({"best", "--run", "2", "--task", "aa"}, keys),
              ElementsAre("aa11 t=2 20 [19,21] 7 true"));
  EXPECT_EQ(lowtune({"best", "--run", "9"}), 2);
  EXPECT_THAT(folder.read("stderr"), HasSubstr("no run 9; its latest is 5"));
}

TEST_F(Queries, TheTopLeavesOutFailuresAndRepeatedCodeAndAllowsForDrift) {
  auto top = [&](const char *count) {
    const llvm::json::Value found = ask({"best", "--run", "2", "--task", "aa", "--top", count});
    return pick(found.getAsObject()->getArray("tasks")->front(), "top",
                {"rank", "config", "best_us", "default_us", "run"});
  };
  EXPECT_THAT(top("9"), ElementsAre("1 t=2 20 100 2", "2 t=4 80 200 2", "3 t=1 49 100 1",
                                    "4 t=3 60 100 2", "5 t=0 100 100 1"));
  EXPECT_THAT(top("2"), ElementsAre("1 t=2 20 100 2", "2 t=4 80 200 2"));
  EXPECT_EQ(lowtune({"best", "--top", "0"}), 2);
}

TEST_F(Queries, StaleResultsAreMarked) {
  EXPECT_THAT(tasks({"best", "--task", "aa", "--device", "Alpha"}, {"config", "stale"}),
              ElementsAre("t=8 true", "t=2 false"));
  lowtune({"best", "--task", "dd"});
  EXPECT_THAT(folder.read("stdout"), HasSubstr("STALE (LLVM 1.2.3, now " LLVM_VERSION_STRING));
  lowtune({"best", "--task", "cc"});
  EXPECT_THAT(folder.read("stdout"), Not(HasSubstr("STALE")));
}

TEST_F(Queries, AFileGetsStaleWinnersOnlyOnRequest) {
  const std::string file = LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/matmul_i8.mlir";
  ASSERT_EQ(lowtune({"tune", file, "--target", "cpu", "--trials", "1"}), 0);
  const std::string key = tasks({"best", file, "--target", "cpu"}, {"key"}).at(0);
  EXPECT_TRUE(Lookup("lowtune.db").best({key}));
  EXPECT_EQ(lowtune({"best", file, "--run", "6"}), 0);
  EXPECT_EQ(lowtune({"best", file, "--run", "1"}), 1);
  EXPECT_EQ(lowtune({"best", file, "--target", "cpu", "--task", "zz"}), 1);

  SQLite::Database("lowtune.db", SQLite::OPEN_READWRITE)
      .exec("UPDATE setups SET lowering_version = 0");
  EXPECT_EQ(lowtune({"best", file, "--target", "cpu"}), 1);
  EXPECT_THAT(folder.read("stderr"), HasSubstr("--stale shows"));
  EXPECT_THAT(tasks({"best", file, "--target", "cpu", "--stale"}, {"stale_reason"}),
              ElementsAre(concat("lowering 0, now ", loweringVersion(TargetKind::Cpu))));
}

TEST_F(Queries, AFileNameIsNoFormulaInCsv) {
  ASSERT_EQ(lowtune({"best", "--task", "cc", "--csv"}), 0);
  const std::string text = folder.read("stdout");
  EXPECT_THAT(text, testing::StartsWith("key,summary,models,precision,count,rank,config,"));
  EXPECT_THAT(text, HasSubstr(R"csv("cc33","","'=SUM(1,""x"").mlir","default",3,1,"t=0",)csv"));
  EXPECT_EQ(lowtune({"best", "--csv", "--json"}), 2);
}

TEST_F(Queries, CompareClaimsOnlyWhatTheIntervalsShow) {
  const llvm::json::Value later = ask({"compare", "1", "2"});
  EXPECT_THAT(pick(later, "tasks", {"key", "speedup", "verdict"}),
              ElementsAre("aa11 2.5 faster", "ab22 1 shared"));
  EXPECT_THAT(pick(later, "differences", {"name", "first", "second"}),
              ElementsAre(R"(knobs.t null ["2","3"])", "seed 0 7"));
  const llvm::json::Array &range =
      *later.getAsObject()->getArray("tasks")->front().getAsObject()->getArray("speedup_interval");
  EXPECT_DOUBLE_EQ(*range[0].getAsNumber(), 49.0 / 21);
  EXPECT_DOUBLE_EQ(*range[1].getAsNumber(), 51.0 / 19);
  EXPECT_THAT(tasks({"compare", "2", "1", "--task", "aa"}, {"verdict"}), ElementsAre("slower"));

  const llvm::json::Value elsewhere = ask({"compare", "2", "3"});
  EXPECT_THAT(pick(elsewhere, "tasks", {"key", "verdict"}),
              ElementsAre("aa11 tie", "ab22 only_first", "cc33 only_second"));
  EXPECT_THAT(pick(elsewhere, "differences", {"name"}),
              ElementsAre("device", "knobs.t", "seed", "threads"));
  EXPECT_THAT(tasks({"compare", "1", "4", "--task", "aa"}, {"verdict"}), ElementsAre("unknown"));

  EXPECT_EQ(lowtune({"compare", "2", "3"}), 0);
  EXPECT_THAT(folder.read("stdout"), HasSubstr("0.86x to 1.05x  differs  within noise"));
  EXPECT_EQ(lowtune({"compare", "1", "2", "--csv"}), 0);
  EXPECT_THAT(folder.read("stdout"), HasSubstr(R"("t=1",50,49,51,"t=2",20,19,21,2.5,)"));
  EXPECT_EQ(lowtune({"compare", "2", "3", "--task", "cc"}), 1);
}

TEST_F(Queries, CompareRefusesAnEstimateBesideAMeasurement) {
  EXPECT_EQ(lowtune({"compare", "1", "5"}), 2);
  EXPECT_THAT(folder.read("stderr"), HasSubstr("run 1 is measured and run 5 is estimated"));
  EXPECT_THAT(folder.read("stdout"), IsEmpty());
}

TEST_F(Queries, TheLibraryAnswersForOneDevice) {
  const Lookup lookup("lowtune.db");
  auto config = [&](const Question &question) {
    return lookup.best(question).value_or(BestConfig{.config = "none"}).config;
  };
  EXPECT_EQ(config({"aa", "Alpha"}), "t=2");
  EXPECT_EQ(config({"aa11", "Beta (x2)", 8}), "t=7");
  EXPECT_EQ(config({"aa11", "Beta", 2}), "none");
  EXPECT_EQ(config({"aa11", "Alp"}), "none");
  EXPECT_EQ(config({"aa11"}), "none");
  EXPECT_EQ(config({"aa11", "emulated sm_90"}), "none");
  EXPECT_EQ(config({.task = "aa11", .device = "emulated sm_90", .estimated = true}), "t=0");
  EXPECT_EQ(config({"dd", "Alpha"}), "none");
  EXPECT_TRUE(lookup.best({.task = "dd", .device = "Alpha", .allowStale = true}).value().stale);
  EXPECT_EQ(config({.task = "aa", .device = "Alpha", .allowStale = true}), "t=2");
  EXPECT_EQ(lookup.best({"aa", "Alpha"}).value().micros, 20);
  EXPECT_THROW(lookup.best({"a", "Alpha"}), LookupError);
  EXPECT_EQ(lookup.tasksOf("main").size(), 4U);
}

TEST_F(Queries, ARecipesWinnerIsListedAsSuchAndIsNotLookedUp) {
  Database database("lowtune.db", Database::Access::Write);
  const auto run = database.beginRun(cpu("Alpha (x1)"), "{}");
  const auto recipe = std::make_shared<RecipeTask>(RecipeTask{.recipe = {stockRecipe, "text"}});
  database.addProgram(
      run, "/models/net.mlir",
      {.signature = {.name = "main"}, .tasks = {{.key = "aa99", .count = 1, .recipe = recipe}}});
  database.addTrial(run, "aa99", {.config = "r=1", .times = {{1}, 1}}, true);

  const Words best{"best", "--model", "net", "--device", "Alpha", "--task", "aa9"};
  EXPECT_THAT(tasks(best, {"key", "recipe"}), ElementsAre("aa99 stock"));
  EXPECT_EQ(lowtune(best), 0);
  EXPECT_THAT(folder.read("stdout"), HasSubstr("With the recipe stock"));
  EXPECT_EQ(lowtune({"best", "--task", "aa9", "--csv"}), 0);
  EXPECT_THAT(folder.read("stdout"),
              testing::ContainsRegex(",timer,recipe,as_written_us\n.*,\"stock\",\n"));
  EXPECT_THAT(tasks({"compare", "1", "6", "--task", "aa"}, {"recipe", "verdict"}),
              ElementsAre("null only_first", "stock only_second"));

  const Lookup lookup("lowtune.db");
  EXPECT_EQ(lookup.best({"aa", "Alpha"}).value().config, "t=2");
  EXPECT_FALSE(lookup.best({"aa99", "Alpha"}));
  EXPECT_EQ(lookup.tasksOf("main").size(), 4U);
}

TEST_F(Queries, TheLibraryWithholdsWhatEmitRefuses) {
  const std::string file = LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/matmul_i8.mlir";
  const Words emit{"emit", file, "--target", "cpu", "--format", "mlir", "-o", "tuned.mlir"};
  const std::string key = tasks({"tune", file, "--target", "cpu", "--trials", "1"}, {"key"}).at(0);
  const Lookup lookup("lowtune.db");
  EXPECT_EQ(lowtune(emit), 0);
  EXPECT_TRUE(lookup.best({key}));
  EXPECT_EQ(lookup.kindOf(key), "matmul");

  SQLite::Database raw("lowtune.db", SQLite::OPEN_READWRITE);
  EXPECT_GT(raw.execAndGet("SELECT count(*) FROM assembly_tasks").getInt(), 0);
  raw.exec("UPDATE assemblies SET status = 'failed'");
  EXPECT_EQ(lowtune(emit), 1);
  EXPECT_THAT(folder.read("stderr"), HasSubstr("failed its check"));
  EXPECT_FALSE(lookup.best({key}));
  EXPECT_FALSE(lookup.best({.task = key, .allowStale = true}));
}

TEST_F(Queries, AWinnerForANamedCpuServesAnotherComputer) {
  const std::string file = LOWTUNE_SOURCE_DIR "/tests/inputs/kinds/matmul_i8.mlir";
  const Words tuned =
      tasks({"tune", file, "--target", "cpu:x86-64", "--trials", "2"}, {"key", "config"});
  SQLite::Database("lowtune.db", SQLite::OPEN_READWRITE)
      .exec("UPDATE setups SET device = 'Gamma (x3)' WHERE target = 'cpu:x86-64'");
  EXPECT_EQ(tasks({"best", file, "--target", "cpu:x86-64"}, {"key", "config"}), tuned);
  EXPECT_EQ(tasks({"emit", file, "--target", "cpu:x86-64", "--format", "mlir", "-o", "tuned.mlir"},
                  {"key", "config"}),
            tuned);
  EXPECT_THAT(folder.read("stderr"), Not(HasSubstr("no winner")));
  EXPECT_EQ(lowtune({"best", file, "--target", "cpu"}), 1);

  const Lookup lookup("lowtune.db");
  const std::string key = tuned.at(0).substr(0, tuned[0].find(' '));
  EXPECT_EQ(lookup.bestFor("cpu:x86-64", {key}).value().device, "Gamma (x3)");
  EXPECT_FALSE(lookup.best({key, "Gamma"}));
}

TEST_F(Queries, TheLibraryReadsEachSchemaAndWritesNothing) {
  for (std::size_t version = 1; version <= migrations().size(); ++version) {
    const std::string name = concat("version", version, ".db");
    std::filesystem::copy_file(LOWTUNE_SOURCE_DIR "/tests/overnight/stored/" + name, name);
    SQLite::Database raw(name, SQLite::OPEN_READWRITE);
    raw.exec("PRAGMA journal_mode = DELETE");
    SQLite::Statement row(raw, "SELECT key, device, config FROM v_best WHERE target = 'cpu'");
    ASSERT_TRUE(row.executeStep());
    const Question question{
        .task = row.getColumn(0), .device = row.getColumn(1), .allowStale = true};
    const std::string config = row.getColumn(2), before = folder.read(name);
    row.reset();

    const Lookup lookup(name);
    EXPECT_EQ(lookup.best(question).value().config, config) << name;
    EXPECT_EQ(lookup.kindOf(question.task).has_value(), version >= 3) << name;
    EXPECT_TRUE(folder.read(name) == before) << name;
    raw.exec("UPDATE assemblies SET status = 'failed'");
    EXPECT_FALSE(lookup.best(question)) << name;
  }
}

TEST_F(Queries, TheLibraryRefusesOtherFilesAndCreatesNone) {
  folder.write("text.db", "This is long enough to be taken for the start of a database.");
  SQLite::Database("foreign.db", SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec("CREATE TABLE t (x)");
  SQLite::Database("lowtune.db", SQLite::OPEN_READWRITE).exec("PRAGMA user_version = 99");
  for (const char *name : {"missing.db", "text.db", "foreign.db", "lowtune.db", ":memory:", ""})
    EXPECT_THROW(Lookup{name}, LookupError) << name;
  EXPECT_FALSE(folder.has("missing.db"));
  EXPECT_FALSE(folder.has("lowtune.db-wal"));
}

} // namespace
} // namespace lowtune
