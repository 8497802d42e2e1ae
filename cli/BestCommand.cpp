// `lowtune best`: the stored winners, of one program or of all.
#include "cli/Destination.h"
#include "cli/Findings.h"
#include "cli/Frontend.h"
#include "cli/Variants.h"
#include "cli/experiment/Experiment.h"
#include "core/codegen/Toolkit.h"
#include "measure/WorkerStart.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

namespace lowtune {
namespace {

/// Without a ptxas here, nothing is known against the one that was used.
std::string stalenessOf(const Setup &setup) {
  std::vector<std::string> differences;
  auto compare = [&](const char *what, const auto &then, const auto &now) {
    if (then != now)
      differences.push_back(concat(what, " ", then, ", now ", now));
  };
  compare("LLVM", setup.llvm, LLVM_VERSION_STRING);
  compare("lowering", setup.loweringVersion, loweringVersion(kindOfTarget(setup.target)));
  if (setup.target != "cpu") {
    static const std::string ptxas = ptxasVersion();
    if (!ptxas.empty())
      compare("ptxas", setup.ptxas.empty() ? "missing" : setup.ptxas, ptxas);
  }
  return llvm::join(differences, "; ");
}

/// Lowering version 1 had one kind of CUPTI record, which it called "cupti". Any timer matches "".
bool matchesTimer(const std::string &stored, const std::string &wanted) {
  return wanted.empty() || stored == wanted || (stored == "cupti" && wanted.starts_with("cupti-"));
}

Setup withToolchainOf(Setup setup, const Setup &other) {
  setup.llvm = other.llvm;
  setup.ptxas = other.ptxas;
  setup.loweringVersion = other.loweringVersion;
  if (matchesTimer(setup.timer, other.timer))
    setup.timer = other.timer;
  return setup;
}

class Search {
public:
  Search(const Options &options, const Standings &standings)
      : options(options), query(options.query), standings(standings),
        database(options.db, Database::Access::Read) {
    found.isRanked = query.top.has_value();
    if (query.run)
      run = standings.run(*query.run);
  }

  Findings find() && {
    // --device and --run ask about other circumstances than this computer's.
    if (!options.files.empty() && query.device.empty() && !run) {
      findForThisMachine();
      return std::move(found);
    }
    if (options.target != "auto" && options.target != "cuda")
      chooseMachine(options, Need::Code); // Refuses a target that does not exist.
    for (const TaskUse &task : tasksToList())
      for (const Winner &winner : database.winners(task.key))
        if (isListed(winner))
          add(winner, task.count);
    return std::move(found);
  }

private:
  bool isAskedFor(const Task &task) const {
    return llvm::StringRef(task.key).starts_with_insensitive(query.task);
  }

  void add(Winner winner, std::optional<std::int64_t> count) {
    winner.count = count.value_or(winner.count);
    std::vector<Winner> ranking = standings.ranking(winner, query.run, query.top.value_or(1));
    if (!ranking.empty())
      found.results.push_back({std::move(ranking), stalenessOf(winner.setup)});
  }

  std::vector<TaskUse> tasksToList() const {
    if (options.files.empty())
      return standings.tasks({query.task, query.model, query.run});
    std::vector<TaskUse> tasks;
    Options asked = options;
    if (run && !options.isPrecisionGiven)
      asked.precision = parseExperiment(run->experiment, options.db).precision;
    for (const Task &task : Frontend().load(asked, options.files.front()).tasks)
      if (isAskedFor(task) && !standings.tasks({.keyPrefix = task.key, .run = query.run}).empty())
        tasks.push_back({task.key, task.count});
    return tasks;
  }

  /// Options narrow the list only where they are given. Each row names its circumstances.
  bool isListed(const Winner &winner) const {
    const Setup &setup = winner.setup;
    const bool anyTarget = options.target == "auto";
    if ((run && setup != run->setup) ||
        !llvm::StringRef(setup.device).contains_insensitive(query.device))
      return false;
    if ((options.emulate || !anyTarget) && setup.estimated != options.emulate)
      return false;
    if (options.isPrecisionGiven && winner.precision != options.precision)
      return false;
    if (options.threads && setup.target == "cpu" && setup.threads != *options.threads)
      return false;
    if (!matchesTimer(setup.timer, timerName(options.timer)))
      return false;
    return anyTarget ||
           (options.target == "cuda" ? setup.target != "cpu" : setup.target == options.target);
  }

  void addStale(const Task &task, const SetupFilter &filter, bool hasWinner) {
    for (const Winner &winner : database.winners(task.key)) {
      if (stalenessOf(winner.setup).empty() ||
          !filter.accepts(withToolchainOf(winner.setup, filter.setup())))
        continue;
      if (query.stale)
        add(winner, task.count);
      else
        hidesStale |= !hasWinner;
    }
  }

  void offerUntested(const Program &program, std::size_t t, const Target &target) {
    const Task &task = program.tasks[t];
    if (auto offer =
            offerNearest(database, found.setup, outlineOf(program, t), spaceOf(task, target)))
      found.untested.push_back({task, std::move(*offer)});
    else
      note(concat("no task like ", shortKey(task.key), " (", task.summary,
                  ") has a winner to start from"));
  }

  void findForThisMachine() {
    const Machine machine = chooseMachine(options, Need::Code);
    const Program program = Frontend().load(options, options.files.front());
    const SetupFilter filter(machine);
    found.setup = filter.setup();
    std::vector<Choice> choices;
    std::size_t asked = 0;
    for (auto [t, task] : llvm::enumerate(program.tasks)) {
      if (!isAskedFor(task))
        continue;
      ++asked;
      const std::optional<Winner> winner = findWinner(database, filter, task);
      if (winner) {
        choices.push_back({winner->config, winner->codeHash});
        add(*winner, task.count);
      } else if (options.nearest) {
        offerUntested(program, t, machine.target);
      }
      addStale(task, filter, winner.has_value());
    }
    if (choices.size() == program.tasks.size()) {
      if (const std::optional<Assembly> whole = findAssembly(database, filter, program, choices))
        found.programs.push_back(
            {options.files.front(), program.signature.name, *whole, options.arguments});
    } else if (asked == 0) {
      note(concat("no task's key starts with '", query.task, "'; `lowtune space` lists them"));
    } else if (!choices.empty() && choices.size() < asked) {
      note(concat(asked - choices.size(), " of ", asked, " tasks have no winner yet"));
    }
    if (hidesStale)
      note("--stale shows the winners of other toolchains");
  }

  const Options &options;
  const QueryOptions &query;
  const Standings &standings;
  const Database database;
  std::optional<RunRecord> run;
  Findings found;
  bool hidesStale = false;
};

} // namespace

int bestCommand(const Options &options) {
  if (options.files.empty() && !(options.arguments.empty() && options.function.empty()))
    throw InputError("--arg and --function describe a file; name the FILE, or leave them out");
  // Loading LLVM anew for each worker would take longer than all the rest.
  forkWorkers(workerMain);
  const Standings standings(options.db);
  const Findings findings = Search(options, standings).find();
  if (options.json)
    printAsJson(findings, standings);
  else if (options.query.csv)
    printAsCsv(findings, standings);
  else
    printAsTables(findings);
  if (!findings.results.empty() || !findings.untested.empty())
    return 0;
  const std::string &model = options.query.model;
  if (!model.empty() && standings.tasks({.model = model}).empty())
    note(concat("no tuned file or function is called '", model,
                "'; `lowtune best --csv` names each task's files"));
  note(concat(options.db, " has no winner that matches; `lowtune tune FILE` finds winners"));
  return 1;
}

} // namespace lowtune
