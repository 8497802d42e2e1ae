#include "lowtune/Best.h"

#include "api/Advice.h"
#include "api/Destination.h"
#include "api/Frontend.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/Variants.h"
#include "api/experiment/Experiment.h"
#include "core/Identity.h"
#include "core/Repartition.h"
#include "core/codegen/Toolkit.h"
#include "db/Partitions.h"
#include "db/Standings.h"
#include "db/StoredFiles.h"
#include "lowtune/Text.h"
#include "search/Relatives.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

namespace lowtune {
namespace {

/// For a list of any circumstances. Without a ptxas here, nothing is known against the one that was
/// used.
std::string stalenessHere(const Setup &setup) {
  Wanted wanted = wantedOfThisBuild(setup.target, setup.estimated);
  if (kindOfTarget(setup.target) == TargetKind::Cuda) {
    static const std::string ptxas = ptxasVersion();
    if (!ptxas.empty())
      wanted.ptxas = ptxas;
  }
  return stalenessOf(wanted, setup);
}

class Search {
public:
  Search(const BestRequest &request, const Standings &standings, Frontend &frontend)
      : request(request), standings(standings), frontend(frontend),
        database(request.db, Database::Access::Read) {
    if (request.run)
      run = standings.run(*request.run);
  }

  BestResult find() && {
    // A device and a run ask about other circumstances than this computer's.
    if (request.source && request.device.empty() && !run) {
      findForThisMachine();
      return std::move(found);
    }
    checkTarget(request.machine);
    std::vector<Selection> unlisted;
    for (const TaskUse &task : tasksToList())
      unlisted.push_back(list(task));
    if (found.rankings.empty())
      adviseOn(unlisted, request.db);
    else if (!run)
      addSideBySideOfListed();
    return std::move(found);
  }

private:
  bool isAskedFor(const Task &task) const {
    return llvm::StringRef(task.key).starts_with_insensitive(request.task);
  }

  void add(Winner winner, std::optional<std::int64_t> count, std::string staleness) {
    winner.count = count.value_or(winner.count);
    Ranking ranking{.models = standings.modelsOf(winner.taskKey),
                    .staleness = std::move(staleness)};
    const auto runs = run ? std::vector{run->id} : std::vector<std::int64_t>();
    for (const Winner &entry : standings.ranking(winner, runs, request.top))
      ranking.places.push_back({entry, standings.firstRun(entry)});
    if (!ranking.places.empty())
      found.rankings.push_back(std::move(ranking));
  }

  Precision precision() const {
    const Precision usual =
        run ? parseExperiment(run->experiment, request.db).tune.precision : Precision::Default;
    return request.precision.value_or(usual);
  }

  bool isPartitionOpen() const {
    return !hasRecipe(*request.source) && request.source->alternatives.empty();
  }

  /// Other circumstances may have other partitions.
  std::vector<Task> tasksOfAllPartitions() const {
    const Program program = frontend.load(*request.source, precision());
    std::vector<Task> tasks = program.tasks;
    if (!isPartitionOpen())
      return tasks;
    std::set<std::string> lines;
    for (const StoredPartition &stored : database.partitions(partitionKey(program)))
      if (!areSameAlternatives(stored.alternatives, "") && lines.insert(stored.alternatives).second)
        for (Task &task : frontend.repartition(program, precision(), stored.alternatives).tasks)
          if (std::ranges::find(tasks, task.key, &Task::key) == tasks.end())
            tasks.push_back(std::move(task));
    return tasks;
  }

  std::vector<TaskUse> tasksToList() const {
    if (!request.source)
      return standings.tasks({request.task, request.model, request.run});
    std::vector<TaskUse> tasks;
    for (const Task &task : tasksOfAllPartitions())
      if (isAskedFor(task) && !standings.tasks({.keyPrefix = task.key, .run = request.run}).empty())
        tasks.push_back({task.key, task.count});
    return tasks;
  }

  /// Gives the winners that other options would have listed.
  Selection list(const TaskUse &task) {
    Selection others;
    for (const Winner &winner : database.winners(task.key)) {
      const Setup &setup = winner.setup;
      if ((run && setup != run->setup) ||
          !llvm::StringRef(setup.device).contains_insensitive(request.device))
        continue;
      std::vector<Mismatch> unmet = mismatches(request.machine, setup);
      if (request.precision.value_or(winner.precision) != winner.precision)
        unmet.push_back(Mismatch::Precision);
      if (unmet.empty())
        add(winner, task.count, stalenessHere(setup));
      else
        others.addAlternative({winner, std::move(unmet)});
    }
    return others;
  }

  void addSideBySideOfListed() {
    std::vector<ProgramFilter> filters;
    for (const Ranking &ranking : found.rankings) {
      const Winner &winner = ranking.winner();
      if (!ranking.staleness.empty())
        continue;
      auto filter = std::ranges::find(filters, winner.setup, &ProgramFilter::setup);
      if (filter == filters.end())
        filter = filters.insert(filter, {.setup = winner.setup, .fileHash = hashOfSource()});
      filter->taskKeys.insert(winner.taskKey);
    }
    for (const ProgramFilter &filter : filters)
      llvm::append_range(found.sideBySide, database.sideBySide(filter));
  }

  /// Under the setups of the winners that apply; without any, under all that would apply.
  void addSideBySideOfSource(const Program &program, const Wanted &wanted) {
    auto applies = [&](const Setup &setup) {
      return mismatches(wanted, setup).empty() &&
             (found.rankings.empty() || llvm::any_of(found.rankings, [&](const Ranking &ranking) {
                return ranking.winner().setup == setup;
              }));
    };
    for (SideBySide &times : database.sideBySide({.fileHash = hashOfSource()}))
      if (applies(times.setup) && times.source.function == program.signature.name &&
          times.precision == request.precision.value_or(Precision::Default) &&
          std::ranges::is_permutation(times.source.arguments, request.source->arguments)) {
        if (found.rankings.empty() && request.source->recipe.empty() && times.withRecipe)
          note(concat("it was tuned with a recipe, whose winner `--recipe ", times.recipe,
                      "` shows"));
        times.source.path = request.source->path;
        found.sideBySide.push_back(std::move(times));
      }
  }

  /// Empty without one.
  std::string hashOfSource() const {
    return request.source ? hashOfFile(frontend.contentsOf(*request.source)) : "";
  }

  void addStale(const Task &task, const Wanted &wanted, const Selection &selection) {
    for (const auto &[winner, mismatches] : selection.alternatives) {
      if (winner.taskKey != task.key || !isStale(wanted, winner.setup))
        continue;
      if (request.stale)
        add(winner, task.count, stalenessOf(wanted, winner.setup));
      else
        hidesStale |= !selection.winner;
    }
  }

  void offerUntested(const Program &program, std::size_t t, const Target &target,
                     const Setup &setup) {
    const Task &task = program.tasks[t];
    if (auto offer = offerNearest(database, setup, outlineOf(program, t), spaceOf(task, target)))
      found.untested.push_back({infoOf(task), setup, offer->config, offer->origin});
    else
      note(concat("no task like ", shortKey(task.key), " (", titleOf(task.computation),
                  ") has a winner to start from"));
  }

  void findForThisMachine() {
    const Machine machine = chooseMachine(request.machine, Need::Code);
    Program program = frontend.load(*request.source, precision());
    const Circumstances here(machine);
    const std::string key = request.source->alternatives.empty()
                                ? partitionKey(program)
                                : surveyPartitions(frontend, program, precision());
    if (isPartitionOpen())
      program = storedPartition(frontend, std::move(program), precision(), database,
                                [&] { return here.wanted; });
    std::vector<Selection> selections;
    std::vector<Choice> choices;
    std::size_t asked = 0;
    for (auto [t, task] : llvm::enumerate(program.tasks)) {
      if (!isAskedFor(task))
        continue;
      ++asked;
      selections.push_back(database.select(here.wanted, task));
      if (const std::optional<Winner> &winner = selections.back().winner) {
        choices.push_back({winner->config, winner->codeHash});
        add(*winner, task.count, "");
      } else if (request.nearest) {
        offerUntested(program, t, machine.target, here.setup);
      }
      addStale(task, here.wanted, selections.back());
    }
    adviseOn(selections, request.db);
    if (asked > 0)
      addSideBySideOfSource(program, here.wanted);
    if (choices.size() == program.tasks.size()) {
      if (const std::optional<Assembly> whole =
              database.assembly(here.wanted, assemblyKey(program, configsOf(choices)))) {
        found.programs.push_back({{.path = request.source->path,
                                   .function = program.signature.name,
                                   .arguments = request.source->arguments,
                                   .recipe = request.source->recipe,
                                   .alternatives = program.partition},
                                  *whole,
                                  database.contests(whole->setup, key)});
        if (whole->check == Assembly::Check::Failed)
          note("with these winners the whole program failed its check, so `run` and `emit` refuse "
               "them",
               Note::Level::Warning);
      }
    } else if (asked == 0) {
      note(concat("no task's key starts with '", request.task, "'; `lowtune space` lists them"));
    } else if (!choices.empty() && choices.size() < asked) {
      note(concat(asked - choices.size(), " of ", asked, " tasks have no winner yet"));
    }
    if (hidesStale)
      note("--stale shows the winners of other toolchains");
  }

  const BestRequest &request;
  const Standings &standings;
  Frontend &frontend;
  const Database database;
  std::optional<RunRecord> run;
  BestResult found;
  bool hidesStale = false;
};

} // namespace

BestResult best(const BestRequest &request, const Control &control) {
  const ApiCall call(control);
  checkRange("--top", request.top, mostTop);
  const Standings standings(request.db);
  // The file is imported and hashed, and a pipe can be read only once.
  BestRequest read = request;
  Frontend frontend;
  if (read.source)
    frontend.contentsOf(*read.source);
  if (read.source && !hasRecipe(*read.source))
    read.source->recipe.clear();
  BestResult result = Search(read, standings, frontend).find();
  for (const Ranking &ranking : result.rankings)
    if (ranking.staleness.empty())
      warnIfSlowerThanWritten(ranking.winner());
  for (const SideBySide &program : result.sideBySide)
    warnIfSlowerThanWritten(program);
  if (!result.rankings.empty() || !result.untested.empty())
    return result;
  if (!request.model.empty() && standings.tasks({.model = request.model}).empty())
    note(concat("no tuned file or function is called '", request.model,
                "'; `lowtune best --csv` names each task's files"));
  note(concat(request.db, " has no winner that matches; `lowtune tune FILE` finds winners"));
  return result;
}

} // namespace lowtune
