#include "lowtune/Reproduce.h"

#include "api/Destination.h"
#include "api/Files.h"
#include "api/Frontend.h"
#include "api/PartitionContests.h"
#include "api/Requests.h"
#include "api/experiment/Experiment.h"
#include "core/Json.h"
#include "core/recipe/RecipeTask.h"
#include "db/StoredFiles.h"
#include "lowtune/Text.h"
#include "measure/Processor.h"
#include "measure/Statistics.h"
#include "search/Repeat.h"
#include "search/WorkerEvaluator.h"

#include "llvm/ADT/MapVector.h"

#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

TuneRequest settingsOf(const StoredRun &run, const std::string &db) {
  return parseExperiment(run.experiment, concat(db, ", run ", run.id)).tune;
}

/// What a run is done again with.
struct Repeating {
  const TuneRequest &settings;
  Frontend &frontend;
  Builders &builders;
  Bench &bench;
  bool canRun = true;
};

RepeatedContest repeatContest(const Contest &then, const std::string &label, const Program &program,
                              const Repeating &with) {
  constexpr double seconds = 10;
  RepeatedContest repeated{.program = label,
                           .then = then,
                           .now = {.incumbent = {then.incumbent.config},
                                   .challenger = {then.challenger.config},
                                   .winners = then.winners}};
  auto under = [&](const Contest::Side &side) {
    return with.frontend.repartition(program, with.settings.precision, side.config);
  };
  const Program first = under(then.incumbent);
  PartitionContests contests(label, first, with.frontend, with.builders, with.bench,
                             with.settings.search.seed);
  try {
    const Artifact incumbent = contests.build(first, then.winners);
    const Artifact challenger = contests.build(under(then.challenger), then.winners);
    repeated.now.codeHash = codeHashOfBoth(incumbent, challenger);
    if (with.canRun) {
      contests.prepare(incumbent);
      contests.check(incumbent);
      contests.check(challenger);
      contests.time(repeated.now, incumbent, challenger, seconds);
    }
  } catch (const VariantFailure &failure) {
    repeated.now.failure = failure.what();
  }
  repeated.hasSameCode = repeated.now.codeHash == then.codeHash;
  return repeated;
}

/// Imports the programs, each under the alternatives that it took, and repeats the contests that
/// chose those. Gives the tasks.
std::map<std::string, Task> repeatPartitions(const Database &database, const StoredRun &run,
                                             const Repeating &with, ReproduceResult &result) {
  std::map<std::string, Task> tasks;
  for (const auto [stored, contests] : llvm::zip_equal(run.programs, run.contests)) {
    Source source = stored.source;
    source.contents = database.file(stored.fileHash);
    Program program =
        with.frontend.load(std::move(source), with.settings.precision, with.settings.search.seed);
    for (const Contest &contest : contests)
      if (contest.taskKey.empty())
        result.contests.push_back(repeatContest(contest, stored.source.label(), program, with));
    for (Task &task : program.tasks)
      tasks.try_emplace(task.key, std::move(task));
  }
  return tasks;
}

void keepOnlyTrial(StoredRun &run, std::int64_t position) {
  const auto own =
      llvm::count_if(run.trials, [](const StoredTrial &trial) { return trial.position; });
  std::erase_if(run.trials, [&](const StoredTrial &trial) { return trial.position != position; });
  run.contests.assign(run.programs.size(), {});
  if (run.trials.empty())
    throw InputError(concat("run ", run.id, " has no trial ", position, "; it has ", own,
                            ", and v_trials gives their positions"));
}

/// The tasks in the order of their first trials.
llvm::MapVector<llvm::StringRef, std::vector<Trial>> trialsByTask(const StoredRun &run) {
  llvm::MapVector<llvm::StringRef, std::vector<Trial>> trials;
  for (const StoredTrial &stored : run.trials)
    trials[stored.taskKey].push_back(stored.trial);
  return trials;
}

std::vector<SetupDifference> differences(const StoredRun &run, const Setup &now) {
  const Setup &then = run.setup;
  std::vector<SetupDifference> all{
      {"device", then.device, now.device},
      {"driver", then.driver, now.driver},
      {"llvm", then.llvm, now.llvm},
      {"ptxas", then.ptxas, now.ptxas},
      {"lowering_version", concat(then.loweringVersion), concat(now.loweringVersion)},
      {"cache", then.cache, now.cache},
      {"timer", then.timer, now.timer},
      {"version", run.version, version()}};
  std::erase_if(all, [](const SetupDifference &entry) { return entry.then == entry.now; });
  return all;
}

TrialOutcome outcomeOf(const Trial &trial) {
  return {trial.failure, trial.reason,
          trial.times.samples.empty() ? std::nullopt : std::optional(trial.times.micros)};
}

RepeatedTask repeatTask(const Task &task, std::span<const Trial> trials, Evaluator &evaluator,
                        const SearchSettings &settings, bool canRun) {
  RepeatedTask repeated{.key = task.key, .computation = task.computation};
  std::vector<double> ratios;
  try {
    repeatTrials(trials, evaluator, settings, canRun, [&](const Repetition &done) {
      const TrialOutcome then = outcomeOf(done.then), now = outcomeOf(done.now);
      repeated.trials.push_back({done.then.config, done.hasSameCode(), then, now});
      if (then.micros > 0 && now.micros && done.then.sameAs.empty())
        ratios.push_back(*now.micros / *then.micros);
    });
  } catch (const ReferenceFailure &failure) {
    repeated.problem = failure.what();
  }
  if (!ratios.empty())
    repeated.timeRatio = median(ratios);
  return repeated;
}

} // namespace

bool ReproduceResult::hasIdenticalCode() const {
  if (!llvm::all_of(contests, std::mem_fn(&RepeatedContest::hasSameCode)))
    return false;
  return llvm::all_of(tasks, [](const RepeatedTask &task) {
    return task.problem.empty() &&
           llvm::all_of(task.trials, std::mem_fn(&RepeatedTrial::hasSameCode));
  });
}

bool ReproduceResult::hasFailed() const {
  if (llvm::any_of(contests, [](const RepeatedContest &contest) {
        return !contest.now.failure.empty() && contest.then.rounds > 0;
      }))
    return true;
  return llvm::any_of(tasks, [](const RepeatedTask &task) {
    return !task.problem.empty() || llvm::any_of(task.trials, [](const RepeatedTrial &trial) {
      return trial.now.failure && !trial.then.failure;
    });
  });
}

ReproduceResult reproduce(const ReproduceRequest &request, const Control &control) {
  const ApiCall call(control);
  Builders builders(compileJobs(request.jobs));
  const Database database(request.db, Database::Access::Read);
  StoredRun run = database.storedRun(request.run);
  if (request.trial)
    keepOnlyTrial(run, *request.trial);
  const TuneRequest settings = settingsOf(run, request.db);

  Bench bench(chooseMachine(settings.machine, Need::Code));
  const Circumstances here(bench.machine());
  const std::optional<std::string> missing = missingFeature(bench.machine().target);
  ReproduceResult result{.run = run.id,
                         .setup = here.setup,
                         .differences = differences(run, here.setup),
                         .isTimed = here.canRun && !missing};
  if (!result.isTimed)
    note(concat(missing ? "this processor lacks " + *missing
                        : "there is no " + run.setup.target + " GPU here",
                ", so the code is compared but not run"));
  Frontend frontend;
  const std::map<std::string, Task> tasks = repeatPartitions(
      database, run, {settings, frontend, builders, bench, result.isTimed}, result);
  const auto trials = trialsByTask(run);
  for (const auto &[key, task] : tasks)
    if (!request.trial && !trials.contains(key))
      note(nameOf(task) + " has no trial in this run");
  if (trials.empty())
    throw std::runtime_error(
        concat("run ", run.id, " has no trials, so there is nothing to repeat"));

  for (const auto &[key, stored] : trials) {
    const auto entry = tasks.find(key.str());
    if (entry == tasks.end()) {
      result.tasks.push_back(
          {.key = key.str(),
           .problem = "this version of lowtune makes other tasks of the program"});
      continue;
    }
    const Task &task = entry->second;
    note(concat(nameOf(task), ": ", stored.size(), " trials"));
    WorkerEvaluator evaluator(
        task, builders, bench, [&] { return frontend.reference(task, bench.machine().target); },
        settings.search.seed);
    result.tasks.push_back(repeatTask(task, stored, evaluator, settings.search, result.isTimed));
  }
  return result;
}

WrittenExperiment writeExperiment(const std::string &db, std::int64_t run, const std::string &path,
                                  const Control &control) {
  const ApiCall call(control);
  const Database database(db, Database::Access::Read);
  const StoredRun stored = database.storedRun(run);
  const TuneRequest settings = settingsOf(stored, db);
  checkOutputPath(path, db);
  const fs::path home = fs::path(path).parent_path(), folder = fs::path(path).stem() += ".inputs";
  for (const fs::path &wanted : {fs::path(path), home / folder})
    if (fs::exists(wanted))
      throw InputError(
          wanted.string() +
          " exists, and --write-config replaces nothing; remove it, or give another name");
  std::vector<Source> sources;
  std::map<std::string, std::string> hashOfCopy, recipes;
  for (const auto &[source, hash] : stored.programs) {
    const fs::path name = jsonText(fs::path(source.path).filename().string()).getAsString()->str();
    fs::path copy = folder / name;
    if (hashOfCopy.try_emplace(copy, hash).first->second != hash)
      hashOfCopy[copy = folder / hash.substr(0, 8) / name] = hash;
    sources.push_back({copy, source.function, source.arguments});
    if (!source.recipeContents)
      continue;
    const fs::path recipe = source.recipe == stockRecipe ? "stock.toml" : source.recipe;
    sources.back().recipe = folder / "recipes" / hashOfFile(*source.recipeContents).substr(0, 8) /
                            jsonText(recipe.filename().string()).getAsString()->str();
    recipes[sources.back().recipe] = *source.recipeContents;
  }
  WrittenExperiment written{home / folder, {path}};
  auto write = [&](const std::string &copy, const std::string &contents) {
    fs::create_directories((home / copy).parent_path());
    writeFile(written.outputs.emplace_back(home / copy), contents);
  };
  for (const auto &[copy, hash] : hashOfCopy)
    write(copy, database.file(hash));
  for (const auto &[copy, text] : recipes)
    write(copy, text);
  writeFile(path, printExperiment(settings, sources));
  return written;
}

} // namespace lowtune
