// `lowtune reproduce`: does a run again from the database alone, and says what differs.
#include "cli/Destination.h"
#include "cli/Frontend.h"
#include "cli/Output.h"
#include "cli/Reproduction.h"
#include "cli/experiment/Experiment.h"
#include "core/Call.h"
#include "search/WorkerEvaluator.h"

#include <filesystem>
#include <iostream>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

/// The inputs go into a folder beside the file, so that the two can be moved together.
void writeExperiment(const Options &options, const Database &database, const StoredRun &run,
                     const Options &settings) {
  const fs::path file = options.output, folder = file.stem() += ".inputs";
  if (options.output == "-")
    throw InputError("--write-config takes the path of a file, since the inputs go beside it");
  checkOutputPath(options.output, {options.db}, options.json);
  if (fs::exists(file) || fs::exists(file.parent_path() / folder))
    throw InputError(
        concat(fs::exists(file) ? file.string() : (file.parent_path() / folder).string(),
               " exists, and --write-config replaces nothing; remove it, or give another name"));
  std::vector<Source> sources;
  std::map<std::string, std::string> hashOfPath;
  for (const auto &[source, hash] : run.programs) {
    const fs::path name = jsonText(fs::path(source.path).filename().string()).getAsString()->str();
    fs::path path = folder / name;
    if (hashOfPath.try_emplace(path, hash).first->second != hash)
      hashOfPath[path = folder / hash.substr(0, 8) / name] = hash;
    sources.push_back({path, source.function, source.arguments});
  }
  llvm::json::Array outputs{jsonText(options.output)};
  for (const auto &[path, hash] : hashOfPath) {
    const fs::path copy = file.parent_path() / path;
    fs::create_directories(copy.parent_path());
    writeFile(copy, database.file(hash));
    outputs.push_back(jsonText(copy.string()));
  }
  writeFile(file, printExperiment(settings, sources));
  if (options.json)
    printJson(llvm::json::Object{{"run", run.id}, {"outputs", std::move(outputs)}});
  else
    std::cout << "Wrote " << file.string() << " and its inputs, in "
              << (file.parent_path() / folder).string() << '\n';
}

std::map<std::string, Task> importTasks(Frontend &frontend, const Database &database,
                                        const StoredRun &run, const Options &settings) {
  std::map<std::string, Task> tasks;
  for (const auto &[source, hash] : run.programs)
    for (Task &task : frontend.load(settings, source, database.file(hash)).tasks)
      tasks.try_emplace(task.key, std::move(task));
  return tasks;
}

void keepOnlyTrial(StoredRun &run, std::int64_t position) {
  const auto own =
      llvm::count_if(run.trials, [](const StoredTrial &trial) { return trial.position; });
  std::erase_if(run.trials, [&](const StoredTrial &trial) { return trial.position != position; });
  if (run.trials.empty())
    throw InputError(concat("run ", run.id, " has no trial ", position, "; it has ", own,
                            ", and v_trials gives their positions"));
}

} // namespace

int reproduceCommand(const Options &options) {
  const Database database(options.db, Database::Access::Read);
  StoredRun run = database.storedRun(*options.run);
  if (options.trial)
    keepOnlyTrial(run, *options.trial);
  const Options settings = parseExperiment(run.experiment, concat(options.db, ", run ", run.id));
  if (!options.output.empty()) {
    writeExperiment(options, database, run, settings);
    return 0;
  }

  Bench bench(chooseMachine(settings, Need::Code));
  const SetupFilter here(bench.machine());
  Reproduction found{.run = run.id,
                     .differences = differences(run, here.setup()),
                     .setup = here.setup(),
                     .isTimed = here.canRun()};
  if (!found.isTimed)
    note(
        concat("there is no ", run.setup.target, " GPU here, so the code is compared but not run"));
  Frontend frontend;
  const std::map<std::string, Task> tasks = importTasks(frontend, database, run, settings);

  std::vector<std::vector<Trial>> trials;
  for (const auto &[key, trial, position] : run.trials) {
    const std::size_t t =
        std::ranges::find(found.tasks, key, &RepeatedTask::key) - found.tasks.begin();
    if (t == trials.size()) {
      found.tasks.push_back({.key = key});
      trials.emplace_back();
    }
    trials[t].push_back(trial);
  }

  for (const auto &[key, task] : tasks)
    if (!options.trial &&
        std::ranges::find(found.tasks, key, &RepeatedTask::key) == found.tasks.end())
      note(concat("task ", shortKey(key), " (", task.summary, ") has no trial in this run"));
  if (found.tasks.empty())
    throw std::runtime_error(
        concat("run ", run.id, " has no trials, so there is nothing to repeat"));

  Builders builders(compileJobs(options));
  catchInterrupts();
  for (auto [repeated, stored] : llvm::zip_equal(found.tasks, trials)) {
    const auto entry = tasks.find(repeated.key);
    if (entry == tasks.end()) {
      repeated.problem = "this version of lowtune makes other tasks of the program";
      continue;
    }
    const Task &task = entry->second;
    repeated.summary = task.summary;
    note(concat("task ", shortKey(task.key), " (", task.summary, "): ", stored.size(), " trials"));
    WorkerEvaluator evaluator(
        task, builders, bench, [&] { return frontend.reference(task); }, settings.search.seed);
    try {
      repeatTrials(stored, evaluator, settings.search, found.isTimed,
                   [&](Repetition done) { repeated.trials.push_back(std::move(done)); });
    } catch (const ReferenceFailure &failure) {
      repeated.problem = failure.what();
    }
  }
  if (options.json)
    printJson(toJson(found));
  else
    print(found);
  return hasFailed(found) ? 1 : 0;
}

} // namespace lowtune
