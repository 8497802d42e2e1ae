#include "lowtune/Recheck.h"

#include "api/Frontend.h"
#include "api/Requests.h"
#include "api/Tuning.h"
#include "api/Variants.h"
#include "api/experiment/Experiment.h"
#include "core/Identity.h"
#include "core/Repartition.h"
#include "search/Stale.h"

#include "llvm/ADT/STLExtras.h"

#include <filesystem>
#include <set>

namespace lowtune {
namespace {

/// The programs whose stale winners one run can recheck.
struct Batch {
  TuneRequest request; ///< Without its sources.
  Target target;
  Setup setup;
  std::vector<TunedProgram> members;
};

/// A batch as this version of lowtune imports it.
struct Imported {
  std::vector<Source> sources;
  std::vector<Program> programs;
  std::map<std::string, Space> spaces;
  std::set<std::string> formerKeys;

  /// Leaves out a program whose alternatives differ from another's to no effect.
  void add(const Source &source, Program program) {
    for (auto [known, ofKnown] : llvm::zip_equal(sources, programs)) {
      Source same = source;
      same.alternatives = known.alternatives;
      if (same == known && partitionKey(ofKnown) == partitionKey(program))
        return;
    }
    sources.push_back(source);
    programs.push_back(std::move(program));
  }
};

class Rechecking {
public:
  explicit Rechecking(const RecheckRequest &request)
      : request(request), database(std::in_place, request.db, Database::Access::Read) {}

  RecheckResult run() && {
    try {
      for (TunedProgram &tuned : database->tunedPrograms())
        if (mismatches(request.machine, tuned.setup).empty())
          assign(std::move(tuned));
      for (const Batch &batch : batches)
        if (result.status != RunStatus::Interrupted)
          recheck(batch);
    } catch (const Cancelled &) {
      note("stopped; the same command goes on from here");
      result.status = RunStatus::Interrupted;
    }
    return std::move(result);
  }

private:
  /// It times as that run did, and has none of its limits.
  TuneRequest requestFor(const TunedProgram &tuned) const {
    const TuneRequest then =
        parseExperiment(tuned.experiment, concat(request.db, ", run ", tuned.run)).tune;
    const Setup &setup = tuned.setup;
    const bool isCpu = kindOfTarget(setup.target) == TargetKind::Cpu;
    return {
        .precision = tuned.precision,
        .db = request.db,
        .machine = {.target = setup.target,
                    .emulate = setup.estimated,
                    .threads = isCpu ? std::optional(setup.threads) : std::nullopt,
                    .timer = then.machine.timer,
                    .devices = isCpu || setup.estimated ? std::nullopt : request.machine.devices},
        .search = {.seed = then.search.seed, .timing = then.search.timing},
        .jobs = request.jobs};
  }

  /// An empty batch for the machine that the program was tuned for. Throws InputError.
  Batch batchFor(const TunedProgram &tuned) {
    Batch batch{.request = requestFor(tuned)};
    const MachineOptions &options = batch.request.machine;
    const auto key = std::tuple(options.target, options.emulate, options.threads, options.timer);
    if (!machines.contains(key)) {
      Bench bench(chooseMachine(options, Need::Execution));
      machines[key] = {bench.machine().target, setupOf(bench)};
    }
    std::tie(batch.target, batch.setup) = machines[key];
    return batch;
  }

  void assign(TunedProgram tuned) {
    std::string obstacle;
    try {
      if (tuned.program.fileHash.empty())
        throw InputError("it came from an export of winners, which holds no model; `lowtune tune "
                         "FILE` tries the stale winners first");
      Batch batch = batchFor(tuned);
      if (isStale(wantedFor(batch.setup), tuned.setup))
        return join(std::move(batch)).members.push_back(std::move(tuned));
      obstacle = concat("it was tuned on ", tuned.setup.device, ", not ", batch.setup.device);
    } catch (const InputError &error) {
      obstacle = error.what();
    }
    if (isStale(wantedOfThisBuild(tuned.setup.target, tuned.setup.estimated), tuned.setup))
      result.skipped.push_back({tuned.program.source, tuned.setup, obstacle});
  }

  Batch &join(Batch batch) {
    const auto found = llvm::find_if(batches, [&](const Batch &other) {
      return other.setup == batch.setup && other.request.precision == batch.request.precision;
    });
    return found != batches.end() ? *found : batches.emplace_back(std::move(batch));
  }

  Imported import(const Batch &batch) {
    Imported imported;
    for (const TunedProgram &tuned : batch.members) {
      try {
        Source source = tuned.program.source;
        source.contents = database->file(tuned.program.fileHash);
        if (!llvm::is_contained(imported.sources, source))
          imported.add(source,
                       frontend.load(source, batch.request.precision, batch.request.search.seed));
        imported.formerKeys.insert(tuned.taskKeys.begin(), tuned.taskKeys.end());
      } catch (const InputError &error) {
        result.skipped.push_back({tuned.program.source, tuned.setup, error.what()});
        result.status = RunStatus::Failed;
      }
    }
    for (const Program &program : imported.programs)
      for (const Task &task : program.tasks)
        imported.spaces.try_emplace(task.key, spaceOf(task, batch.target));
    return imported;
  }

  /// With confirmed winners from this very setup.
  std::optional<Assembly> assemblyOf(const Program &program, const Setup &setup) const {
    std::vector<std::string> configs;
    for (const Task &task : program.tasks) {
      const std::optional<Winner> winner = database->winner({.setup = setup}, task.key);
      if (!winner || !winner->confirmed)
        return std::nullopt;
      configs.push_back(winner->config);
    }
    return database->assembly(wantedFor(setup), assemblyKey(program, configs));
  }

  /// What the database says by now.
  RecheckedSetup judge(const Imported &imported, const Batch &batch) const {
    const Setup &setup = batch.setup;
    RecheckedSetup judged{.setup = setup, .precision = batch.request.precision};
    for (const std::string &key : imported.formerKeys) {
      const auto space = imported.spaces.find(key);
      llvm::append_range(
          judged.winners,
          judgeStaleWinners(*database, {.setup = setup}, key,
                            space == imported.spaces.end() ? nullptr : &space->second));
    }
    for (auto [source, program] : llvm::zip_equal(imported.sources, imported.programs))
      if (const std::optional<Assembly> assembly = assemblyOf(program, setup))
        judged.programs.push_back({{.path = source.path,
                                    .function = program.signature.name,
                                    .arguments = source.arguments,
                                    .recipe = source.recipe,
                                    .alternatives = source.alternatives},
                                   *assembly});
    return judged;
  }

  static bool isFinished(const RecheckedSetup &judged, const Imported &imported) {
    return judged.programs.size() == imported.programs.size() &&
           llvm::none_of(judged.winners, [&](const RecheckedWinner &winner) {
             return winner.outcome == RecheckedWinner::Outcome::Untried &&
                    imported.spaces.contains(winner.former.taskKey);
           });
  }

  void recheck(const Batch &batch) {
    const Imported imported = import(batch);
    if (imported.programs.empty())
      return;
    RecheckedSetup judged = judge(imported, batch);
    if (!isFinished(judged, imported)) {
      TuneRequest tuning = batch.request;
      tuning.sources = imported.sources;
      // A reader of an older schema holds a copy, which would not show the new run.
      database.reset();
      const TuneResult tuned = tuneWithoutSearch(tuning);
      database.emplace(request.db, Database::Access::Read);
      judged = judge(imported, batch);
      judged.run = tuned.run;
      if (tuned.status != RunStatus::Done)
        result.status = tuned.status;
    }
    for (const ProgramResult &program : judged.programs)
      if (program.assembly.check == Assembly::Check::Failed && result.status == RunStatus::Done)
        result.status = RunStatus::Failed;
    result.setups.push_back(std::move(judged));
  }

  const RecheckRequest &request;
  std::optional<Database> database;
  Frontend frontend;
  std::map<std::tuple<std::string, bool, std::optional<int>, GpuTimer>, std::pair<Target, Setup>>
      machines;
  std::vector<Batch> batches;
  RecheckResult result;
};

} // namespace

RecheckResult recheck(const RecheckRequest &request, const Control &control) {
  const ApiCall call(control);
  checkTarget(request.machine);
  checkRange("--threads", request.machine.threads, mostThreads);
  checkRange("--jobs", request.jobs, mostJobs);
  Rechecking rechecking(request);
  if (!std::filesystem::exists(request.db))
    throw InputError(request.db + " does not exist; name the database with --db");
  return std::move(rechecking).run();
}

} // namespace lowtune
