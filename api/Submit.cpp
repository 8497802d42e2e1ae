#include "api/Destination.h"
#include "api/Files.h"
#include "api/Frontend.h"
#include "api/Installation.h"
#include "api/JobScripts.h"
#include "api/Requests.h"
#include "api/Samples.h"
#include "api/experiment/Experiment.h"
#include "api/experiment/KnobLimits.h"
#include "core/Shell.h"
#include "core/codegen/Subprocess.h"
#include "core/recipe/RecipeCompiler.h"
#include "db/Excerpt.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Program.h"

#include <cmath>
#include <filesystem>

namespace lowtune {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

/// Bad input shows here, and not hours later in a log. Gives the number of distinct tasks.
int examineInputs(const TuneRequest &tune, const std::vector<Source> &sources) {
  Frontend frontend;
  std::map<std::string, Task> tasks;
  for (const Source &source : sources) {
    Words paths{source.path};
    llvm::append_range(paths, source.samples);
    if (!source.weights.empty())
      paths.push_back(source.weights);
    for (const std::string &path : paths)
      if (source.contents || source.recipeContents || !fs::is_regular_file(path) ||
          !llvm::json::isUTF8(path))
        throw InputError(path + ": the jobs need a plain file, with a path in UTF-8");
    try {
      for (Task &task :
           loadWithSamples(frontend, source, tune.precision, tune.search.seed).program.tasks)
        tasks.try_emplace(task.key, std::move(task));
    } catch (const InputError &error) {
      throw InputError(withOrigin(tune, source, error.what()));
    }
  }
  // Any other target is settled by the node.
  if (MachineOptions machine = tune.machine; machine.target != "auto" && machine.target != "cuda") {
    if (!machine.namesCpu() && !machine.emulate)
      machine.devices.reset();
    const Target target = chooseMachine(machine, Need::Code).target;
    std::vector<Space> spaces;
    if (!tune.search.knobs.empty())
      for (const auto &[key, task] : tasks)
        spaces.push_back(spaceOf(task, target));
    checkKnobLimits(tune.search.knobs, spaces);
  }
  return static_cast<int>(tasks.size());
}

int gpusFor(const MachineOptions &machine) {
  if (machine.emulate || (!machine.namesCuda() && !machine.devices))
    return 0;
  return machine.devices && !machine.devices->ordinals.empty()
             ? std::ranges::max(machine.devices->ordinals) + 1
             : 1;
}

/// 0 leaves it to Slurm, which gives one. A card would then wait for the compiler most of the time.
int coresFor(const TuneRequest &tune) {
  constexpr int compilersPerGpu = 4;
  return std::max(tune.machine.threads.value_or(0),
                  tune.jobs.value_or(compilersPerGpu * gpusFor(tune.machine)));
}

/// What the experiment needs, and then the user's options, which override that.
Words resources(const TuneRequest &tune, const SlurmOptions &slurm) {
  Words words;
  for (const llvm::StringRef option : slurm.sbatch) {
    if (!option.starts_with("-"))
      throw InputError(concat("an option for sbatch is one word that starts with a dash, as in "
                              "--partition=gpu, and '",
                              option.str(), "' is not"));
    if (option.starts_with("--array") || option.starts_with("-a"))
      throw InputError("lowtune sets sbatch's --array itself; give --shards");
    // "-p gpu", as it would be typed in a shell.
    const auto [name, value] = option.split(' ');
    if (value.empty() || name.contains('='))
      words.push_back(option.str());
    else
      words.push_back(concat(name.str(), name.starts_with("--") ? "=" : "", value.trim().str()));
  }
  auto isGiven = [&](std::initializer_list<llvm::StringRef> starts) {
    return llvm::any_of(words, [&](llvm::StringRef word) {
      return llvm::any_of(starts, [&](llvm::StringRef start) { return word.starts_with(start); });
    });
  };
  Words needs;
  if (const int gpus = gpusFor(tune.machine);
      gpus > 0 && !isGiven({"--gres", "--gpus", "-G", "--tres-per-task"}))
    needs.push_back(concat("--gres=gpu:", gpus));
  if (const int cores = coresFor(tune); cores > 0 && !isGiven({"--cpus-per-gpu"}))
    needs.push_back(concat("--cpus-per-task=", cores));
  if (const std::optional<Seconds> time = tune.search.time)
    needs.push_back(concat("--time=", std::llround(1.1 * time->count() / 60) + 10));
  llvm::append_range(needs, words);
  return needs;
}

fs::path makeFolder(const fs::path &parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  for (int number = 1; !error; ++number)
    if (const fs::path folder = parent / concat(number);
        !fs::exists(folder) && fs::create_directory(folder, error))
      return fs::canonical(folder);
  throw InputError(concat(parent.string(), ": ", error.message(),
                          "; give --work-dir a folder that all nodes can write to"));
}

/// Slurm gives % a meaning in the whole path of a log, even of one that is named from its folder.
std::string asPattern(const std::string &path) {
  if (path.find('\\') != std::string::npos)
    throw InputError(
        path +
        ": Slurm cannot write logs to a path with a backslash; give --work-dir another folder");
  return llvm::join(llvm::split(path, '%'), "%%");
}

/// Gives the job's id.
std::string submitJob(const Words &command) {
  constexpr unsigned deadlineSeconds = 300;
  const Finished finished = runProgram(command, deadlineSeconds);
  if (finished.how == Finished::How::Succeeded)
    for (const llvm::StringRef line : llvm::split(finished.output, '\n'))
      if (const llvm::StringRef id = line.split(';').first;
          !id.empty() && llvm::all_of(id, llvm::isDigit))
        return id.str();
  throw std::runtime_error("Slurm did not take the job:\n" + finished.output);
}

std::string lineOf(const Words &command) {
  return llvm::join(llvm::map_range(command, shellWord), " ");
}

} // namespace

SubmitResult submit(const SubmitRequest &request, const Control &control) {
  constexpr int usualShards = 8;
  const ApiCall call(control);
  const SlurmOptions &slurm = request.experiment.slurm;
  TuneRequest tune = request.experiment.tune;
  tune.search = checkedSearch(tune.search);
  checkRange("--shards", slurm.shards, mostShards);
  const llvm::ErrorOr<std::string> sbatch = llvm::sys::findProgramByName("sbatch");
  if (!sbatch && !request.dryRun)
    throw std::runtime_error("sbatch is not on PATH; submit from a login node of a Slurm cluster, "
                             "or start `tune --shard I/N` some other way");
  const Words wanted = resources(tune, slurm);
  std::vector<Source> sources = sourcesOf(tune);
  for (Source &source : sources) {
    source.path = fs::absolute(source.path);
    if (!source.recipe.empty())
      source.recipe = readRecipe(source.recipe, source.recipeContents).path;
    for (std::string &sample : source.samples)
      sample = fs::absolute(sample);
    if (!source.weights.empty())
      source.weights = fs::absolute(source.weights);
  }
  const int tasks = examineInputs(tune, sources);
  if (slurm.shards > tasks)
    note(concat("there are only ", tasks, " tasks, and so no more shards than that"));
  Database(tune.db, Database::Access::Read).series();
  if (!fs::is_directory(fs::absolute(tune.db).parent_path()))
    throw InputError(tune.db + ": its folder does not exist; create it first");

  const fs::path folder =
      makeFolder(fs::absolute(request.workFolder.empty() ? tune.db + ".jobs" : request.workFolder));
  llvm::scope_exit undo([&] {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
    if (request.workFolder.empty())
      fs::remove(folder.parent_path(), ignored);
  });
  const Submission submission{installedFile("bin/lowtune"), fs::absolute(tune.db), folder,
                              std::max(1, std::min(slurm.shards.value_or(usualShards), tasks))};
  writeSnapshot(tune.db, folder / "start.db");
  writeFile(folder / "experiment.toml", printExperiment(tune, sources));
  writeFile(folder / "shard.sh", shardScript(submission));
  writeFile(folder / "merge.sh", mergeScript(submission));

  const std::string output = "--output=" + asPattern(folder);
  auto command = [&](const std::string &name, const Words &own) {
    Words words{sbatch ? *sbatch : "sbatch",
                "--parsable",
                "--job-name=lowtune-" + name,
                "--nodes=1",
                "--ntasks=1",
                "--requeue",
                "--open-mode=append",
                "--chdir=" + folder.string()};
    llvm::append_range(words, llvm::concat<const std::string>(wanted, own));
    words.push_back(folder / (name + ".sh"));
    return words;
  };
  const Words array =
      command("shard", {output + "/shard-%a.log", concat("--array=1-", submission.shards)});
  // Whatever becomes of the shards, what they stored is merged. Coming last, this dependency
  // replaces one of the user's.
  auto mergeAfter = [&](const std::string &job) {
    return command("merge", {output + "/merge.log", "--dependency=afterany:" + job});
  };
  std::string arrayJob = "ARRAY_JOB", mergeJob;
  if (!request.dryRun)
    arrayJob = submitJob(array);
  undo.release();
  try {
    if (!request.dryRun)
      mergeJob = submitJob(mergeAfter(arrayJob));
  } catch (const std::runtime_error &error) {
    throw std::runtime_error(concat(error.what(), "\nThe shards are job ", arrayJob,
                                    "; when they have ended, run: sh ",
                                    shellWord(folder / "merge.sh")));
  }

  auto id = [&](const std::string &job) {
    return request.dryRun ? std::nullopt : std::optional<std::int64_t>(std::stoll(job));
  };
  return {.arrayJob = id(arrayJob),
          .mergeJob = id(mergeJob),
          .arrayCommand = lineOf(array),
          .mergeCommand = lineOf(mergeAfter(arrayJob)),
          .tasks = tasks,
          .shards = submission.shards,
          .folder = submission.folder,
          .db = submission.database};
}

} // namespace lowtune
