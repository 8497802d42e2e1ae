#include "lowtune/Tune.h"

#include "api/Advice.h"
#include "api/CloseCallStage.h"
#include "api/Counters.h"
#include "api/PartitionSearch.h"
#include "api/ProgramCheck.h"
#include "api/Requests.h"
#include "api/Suite.h"
#include "api/TunedModels.h"
#include "api/Tuning.h"
#include "api/experiment/Inputs.h"
#include "core/Shell.h"
#include "core/recipe/RecipeCompiler.h"
#include "lowtune/Text.h"
#include "search/Driver.h"
#include "search/WorkerEvaluator.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <filesystem>
#include <iomanip>
#include <numeric>

namespace lowtune {
namespace {

/// Of a program's part of --time, for its contest with its loops as written.
constexpr double shareForAsWritten = 0.05;

const char *rangeAdvice(const TuneRequest &request) {
  if (llvm::any_of(request.arguments, [](llvm::StringRef text) { return text.contains(".."); }))
    return "Check that the ranges given with --arg keep every subscript in bounds";
  return "If an integer argument indexes or bounds something, give its range, as in --arg "
         "arg0=0..99";
}

/// A recipe may have no knobs.
std::string shown(const std::string &config) { return config.empty() ? "the only config" : config; }

/// Without the commands that hold a whole transform script.
std::string briefReason(const Trial &trial) {
  constexpr std::size_t mostLines = 2;
  const auto [cause, commands] = llvm::StringRef(trial.reason).split(stockCommandsHeading);
  return commands.count('\n') < mostLines
             ? trial.reason
             : cause.str() + "\n`lowtune report` has the commands for stock tools";
}

/// Settles what the request leaves to the machine.
TuneRequest resolved(TuneRequest request, const Target &target) {
  request.machine.target = target.name();
  request.machine.threads = target.isCuda() ? std::nullopt : std::optional(target.threads);
  request.machine.devices.reset();
  request.jobs = compileJobs(request.jobs);
  return request;
}

/// One call of a program, as `run` and `emit` would build it.
double microsOf(const Program &program, std::span<const Winner> winners, const Assembly &assembly) {
  if (assembly.comparison)
    return std::min(assembly.comparison->tunedMicros, assembly.comparison->defaultMicros);
  double micros = 0;
  for (const auto [task, winner] : llvm::zip_equal(program.tasks, winners))
    micros += winner.micros * static_cast<double>(launchesPerCall(program, task));
  return micros;
}

bool isSameProgram(const Source &one, const Source &other) {
  auto pathOf = [](const Source &s) {
    return std::filesystem::absolute(s.path).lexically_normal();
  };
  return pathOf(one) == pathOf(other) && one.arguments == other.arguments;
}

/// What this run does about one entry of the suite.
struct Entry {
  explicit Entry(const Task &task) : task(task) {}

  const Task &task;
  std::optional<WorkerEvaluator> evaluator;
  TaskSearch *search = nullptr;
  std::int64_t countedTrials = 0; ///< Toward --trials, with those of earlier runs.
  std::int64_t newTrials = 0, failures = 0;
  Trial firstFailure;
  double leastDrift = noLimit.count(), mostDrift = 0;

  double drift() const { return mostDrift > 0 ? mostDrift / leastDrift : 1; }
};

class Tuning {
public:
  /// The database is written last, so that bad input leaves it alone.
  Tuning(const TuneRequest &request, const std::vector<Source> &sources, bool explores)
      : request(request), explores(explores),
        bench(chooseMachine(request.machine, Need::Execution)), builders(compileJobs(request.jobs)),
        setup(setupOf(bench)),
        suite(request, sources, bench.machine().target, frontend, partitions),
        database(request.db, Database::Access::Write),
        stored(suite.store(database, setup, resolved(request, bench.machine().target))) {
    for (const Suite::Entry &entry : suite.entries)
      entries.emplace_back(entry.task);
  }

  /// The positions, among the result's programs, of those that have lost to their loops as written.
  std::vector<std::size_t> beaten;

  /// Only once.
  TuneResult tune() {
    result.run = run.id;
    result.setup = setup;
    try {
      showProgress({.tasks = entries.size(), .estimated = setup.estimated});
      tuneTasks();
      if (!checkPrograms())
        result.status = RunStatus::Failed;
      if (request.counters)
        result.counters = collectCounters(
            llvm::map_to_vector(entries, [](const Entry &entry) { return entry.search; }), bench,
            std::max(secondsLeft(), secondsForCounters()));
    } catch (const Cancelled &) {
      note("stopped; every finished trial is stored, and the same command goes on from here");
      result.status = RunStatus::Interrupted;
    } catch (const std::exception &error) {
      note(error.what(), Note::Level::Error);
      result.status = RunStatus::Failed;
    }
    noteTroubles();
    noteOverrun();
    gatherTasks();
    gatherSideBySide();
    try {
      database.endRun(run, result.status);
    } catch (const DatabaseLost &loss) {
      note(loss.what(), Note::Level::Error);
      result.status = RunStatus::Failed;
    } catch (const std::exception &) {
      if (result.status == RunStatus::Done) // Otherwise the cause has been given.
        throw;
    }
    result.db = database.location();
    return std::move(result);
  }

private:
  double secondsLeft() const {
    return request.search.time.value_or(noLimit).count() - secondsSince(started);
  }

  double secondsForCounters() const {
    constexpr double share = 0.08, toStart = 3, perTask = 2;
    if (!request.counters || !bench.machine().target.isCuda() || run.setup.estimated)
      return 0;
    return std::min(share * request.search.time.value_or(noLimit).count(),
                    toStart + perTask * static_cast<double>(entries.size()));
  }

  /// For the profiles of all programs together.
  double profileAllowance() const {
    constexpr double share = 0.03, least = 0.5;
    if (const std::optional<Seconds> time = request.search.time)
      return share * time->count();
    return std::max(least, share * secondsSince(started));
  }

  /// What to leave under --time, from the check of program `first` on.
  double secondsForChecks(std::size_t first) const {
    double profiles = 0;
    for (const ProgramCheck &check : checks)
      if (profiles + check.secondsToProfile() <= profileAllowance())
        profiles += check.secondsToProfile();
    return std::accumulate(checkSeconds.begin() + static_cast<std::ptrdiff_t>(first),
                           checkSeconds.end(),
                           secondsForCounters() + std::max(0.0, profiles - secondsInProfiles));
  }

  void tuneTasks() {
    constexpr double slowToEmulate = 1e9;
    driver.emplace(Session{database, run, request.search, [this] { return secondsSince(started); },
                           std::bind_front(&Tuning::observe, this), explores});
    for (auto [entry, given] : llvm::zip_equal(entries, suite.entries)) {
      const Task &task = entry.task;
      entry.evaluator.emplace(
          task, builders, bench,
          [this, &task] { return frontend.reference(task, bench.machine().target); },
          request.search.seed);
      entry.search = &driver->add(task, given.space, *entry.evaluator);
      entry.search->launches = given.launchesPerCall;
      entry.countedTrials = entry.search->countedTrials();
      if (run.setup.estimated && task.operations > slowToEmulate)
        note(concat("task ", shortKey(task.key), " has ", std::setprecision(2), task.operations,
                    " operations, and every trial emulates them all, which can take minutes; "
                    "smaller shapes are quicker"));
    }
    driver->tryDefaults();
    secondsForDefaults = secondsSince(started);
    timeTasksAsWritten();
    startChecks();
    const std::optional<Seconds> time = request.search.time;
    driver->tune(secondsForChecks(0) + (time ? closeCalls.secondsWanted(*time) : 0));
    closeCalls.hold(time, secondsSince(started), secondsLeft() - secondsForChecks(0));
  }

  void timeTasksAsWritten() {
    std::vector<TaskSearch *> searches;
    for (Entry &entry : entries)
      if (entry.search->problem.empty())
        searches.push_back(entry.search);
    asWritten.timeTasks(std::move(searches), database, run);
  }

  void observe(const Task &task, const Trial &trial, const TaskProgress &state) {
    const std::size_t position = *suite.find(task);
    Entry &entry = entries[position];
    ++entry.newTrials;
    ++entry.countedTrials;
    if (trial.failure && entry.failures++ == 0)
      entry.firstFailure = trial;
    if (!trial.failure && trial.sameAs.empty()) {
      entry.leastDrift = std::min(entry.leastDrift, trial.drift);
      entry.mostDrift = std::max(entry.mostDrift, trial.drift);
    }
    if (const std::optional<GpuClocks> &clocks = trial.times.clocks; clocks && clocks->throttle) {
      ++throttledTrials;
      throttle |= clocks->throttle;
    }
    ++newTrials;
    showProgress({position, entries.size(), state.trials, request.search.trials, state.bestMicros,
                  setup.estimated, newTrials, guessSecondsLeft()});
  }

  double guessSecondsLeft() const {
    double left = secondsLeft();
    if (const std::optional<std::int64_t> wanted = request.search.trials) {
      double missing = 0;
      for (const Entry &entry : entries)
        missing += std::max<std::int64_t>(0, *wanted - entry.countedTrials);
      left = std::min(left, missing * secondsSince(started) / newTrials);
    }
    return std::max(left, 0.0);
  }

  /// Under --time the checks start before the search, which then knows what to leave for them.
  void startChecks() {
    std::optional<Seconds> budget = request.search.time;
    if (budget)
      *budget /= static_cast<double>(suite.members.size());
    for (const auto [member, id] : llvm::zip_equal(suite.members, stored.programIds)) {
      const Program &program = member.program;
      std::vector<TaskSearch *> searches;
      for (const Task &task : program.tasks)
        if (const auto position = suite.find(task))
          searches.push_back(entries[*position].search);
      const bool canFinish =
          searches.size() == program.tasks.size() &&
          llvm::all_of(searches, [](const TaskSearch *search) { return search->problem.empty(); });
      ProgramCheck &check =
          checks.emplace_back(member.source.label(), program,
                              std::vector<const TaskSearch *>(searches.begin(), searches.end()),
                              ProgramCheck::Tools{frontend, builders, bench, asWritten},
                              request.search.seed, budget, member.samples);
      checkSeconds.push_back(budget && canFinish ? check.start() : 0);
      if (budget && partitions.mayTakeAsWritten(member) &&
          check.isAsWrittenClose(check.defaultMicros()))
        checkSeconds.back() += shareForAsWritten * budget->count();
      if (canFinish)
        closeCalls.add(program, id, check, std::move(searches));
    }
  }

  /// Null unless the winner is some other config.
  const Trial *fastestWithinKnobs(const Entry &entry) const {
    const std::optional<Winner> winner = database.winner(run, entry.task.key);
    const Trial *fastest = nullptr;
    if (winner && !entry.search->isWithinKnobs({.config = winner->config}))
      for (const Trial &trial : entry.search->trials())
        if (!trial.failure && entry.search->isWithinKnobs(trial) &&
            (!fastest || trial.correctedMicros() < fastest->correctedMicros()))
          fastest = &trial;
    return fastest;
  }

  /// The table shows a winner all the same, which may be just the default config.
  void noteFailedTrials(const Entry &entry) const {
    std::int64_t tried = 0, failed = 0;
    for (const Trial &trial : entry.search->trials()) {
      if (entry.search->isWithinKnobs(trial)) {
        ++tried;
        failed += trial.failure.has_value();
      }
    }
    if (failed > 0 && failed == tried && !request.search.knobs.empty())
      note(concat(nameOf(entry.task), ": none of the ", tried,
                  " trials within the knobs given has passed"),
           Note::Level::Warning);
    if (failed > 0 && entry.newTrials == 0)
      note(concat(nameOf(entry.task), ": no trial is new, and ", failed, " of the ", tried,
                  " stored ones failed; `lowtune report` has the reasons"));
  }

  void noteTroubles() const {
    constexpr double noticeableDrift = 1.1;
    double drift = 1;
    for (const Entry &entry : entries) {
      if (!entry.search)
        continue;
      auto say = [&](const std::string &text) { note(nameOf(entry.task) + ": " + text); };
      if (!entry.search->problem.empty())
        say(concat("cannot be tuned: ", entry.search->problem, ". ", rangeAdvice(request)));
      if (const Trial &first = entry.firstFailure; first.failure)
        say(concat(entry.failures, " of ", entry.newTrials, " new trials failed; the first, ",
                   shown(first.config), ", with ", nameOf(*first.failure), ": ", briefReason(first),
                   "\nTo repeat it: lowtune reproduce ", run.id, " --trial ",
                   database.position(first.id), " --db ", shellWord(database.location())));
      for (const Trial &trial : entry.search->retracted)
        say(concat("a variant that had passed was retracted, ", shown(trial.config), ", with ",
                   nameOf(*trial.failure), ": ", briefReason(trial)));
      noteFailedTrials(entry);
      if (const Trial *within = fastestWithinKnobs(entry))
        say(concat("the winner lies outside the knobs given; the fastest within them is ",
                   within->config, ", at ", formatMicros(within->times.micros)));
      if (entry.evaluator->didNoWork())
        note(concat(nameOf(entry.task), " did no work on test data: it changed no buffer",
                    noWorkAdvice),
             Note::Level::Warning);
      if (entry.evaluator->tolerance() > 0.25)
        say("its sums are so long for its float type that the output check finds only gross "
            "errors");
      drift = std::max(drift, entry.drift());
    }
    if (throttle)
      note(concat("the GPU was throttled in ", throttledTrials, " trials, by ",
                  llvm::join(throttleNames(throttle), ", ")));
    if (drift > noticeableDrift)
      note(concat("the machine's speed drifted: a default config's time varied by a factor of ",
                  std::fixed, std::setprecision(2), drift,
                  " during the search, and each trial was ranked beside the default's time of that "
                  "moment"));
  }

  void noteOverrun() const {
    if (const std::optional<Seconds> time = request.search.time;
        time && secondsForDefaults > time->count())
      note(concat("--time was too short for a search: importing and trying each task's default "
                  "config took ",
                  formatSeconds(secondsForDefaults)));
  }

  /// Whether every task has a winner and no program has turned out wrong.
  bool checkPrograms() {
    bool allRight = true;
    for (std::size_t p = 0; p < suite.members.size(); ++p) {
      const auto &[source, program, samples, key, contests] = suite.members[p];
      const std::string path = source.label();
      std::vector<Winner> winners;
      std::size_t elsewhere = 0;
      for (const Task &task : program.tasks) {
        if (!suite.find(task))
          ++elsewhere;
        else if (std::optional<Winner> winner = database.winner(run, task.key))
          winners.push_back(std::move(*winner));
        else
          note(concat(path, ": no variant of task ", shortKey(task.key), " has passed",
                      database.trials(run, task.key).empty()
                          ? ", since none could be tried"
                          : concat("; the view v_trials in ", request.db, " has the reasons")),
               Note::Level::Error);
      }
      allRight &= winners.size() + elsewhere == program.tasks.size();
      if (elsewhere > 0 && !winners.empty())
        note(path + ": other shards have some of its tasks; after `db merge`, `tune --trials 1` "
                    "checks the whole program");
      if (winners.size() < program.tasks.size())
        continue;
      const double forOthers = secondsForChecks(p + 1);
      Assembly assembly =
          checks[p].finish(winners, std::max(checkSeconds[p], secondsLeft() - forOthers));
      assembly.setup = run.setup;
      database.addAssembly(stored.programIds[p], assembly);
      profileProgram(p, assembly);
      if (assembly.check == Assembly::Check::Failed)
        allRight = false;
      else if (partitions.mayTakeAsWritten(suite.members[p]))
        challengeAsWritten(p, microsOf(program, winners, assembly));
      result.programs.push_back({{.path = source.path,
                                  .function = program.signature.name,
                                  .arguments = source.arguments,
                                  .recipe = source.recipe,
                                  .alternatives = program.partition},
                                 std::move(assembly),
                                 database.contests(setup, key)});
    }
    return allRight;
  }

  void challengeAsWritten(std::size_t position, double tunedMicros) {
    // Of which the contest may take 1.8 times. Under less, it could not even compile.
    constexpr double leastSeconds = 1.5;
    Suite::Member &member = suite.members[position];
    std::optional<double> seconds;
    if (const std::optional<Seconds> time = request.search.time)
      seconds = std::max(leastSeconds, shareForAsWritten * time->count() /
                                           static_cast<double>(suite.members.size()));
    const std::size_t held = member.contests.size();
    if (partitions.losesToAsWritten(member, database,
                                    checks[position].isAsWrittenClose(tunedMicros), seconds))
      beaten.push_back(result.programs.size());
    if (member.contests.size() > held)
      database.addContest(run, stored.programIds[position], member.contests.back());
  }

  void profileProgram(std::size_t position, const Assembly &assembly) {
    const auto begun = Clock::now();
    const double seconds =
        assembly.check == Assembly::Check::Failed ? -1 : profileAllowance() - secondsInProfiles;
    if (const std::optional<CallProfile> profile = checks[position].profile(profiler, seconds))
      database.addProfile(stored.programIds[position], *profile);
    secondsInProfiles += secondsSince(begun);
  }

  void gatherTasks() {
    for (const Entry &entry : entries) {
      std::optional<Winner> winner = database.winner(run, entry.task.key);
      if (winner) {
        winner->count = entry.task.count;
        winner->precision = entry.task.precision;
        warnIfSlowerThanWritten(*winner);
      }
      const std::int64_t trials =
          winner ? winner->trials : std::ssize(database.trials(run, entry.task.key));
      result.tasks.push_back(
          {infoOf(entry.task), std::move(winner), trials, entry.newTrials, entry.drift()});
    }
    if (entries.empty())
      note(request.shard ? "this shard has no task"
                         : "there is nothing to tune: no loop does any work");
  }

  void gatherSideBySide() {
    result.sideBySide = database.sideBySide({.setup = setup, .runs = {run.id}});
    for (const SideBySide &program : result.sideBySide)
      if (llvm::none_of(beaten, [&](std::size_t position) {
            return isSameProgram(result.programs[position].source, program.source);
          }))
        warnIfSlowerThanWritten(program);
  }

  const TuneRequest &request;
  const bool explores;
  const Clock::time_point started = Clock::now();
  Frontend frontend;
  Bench bench;
  Builders builders;
  const Setup setup;
  const PartitionSearch partitions{request, explores, frontend, builders, bench, setup};
  Suite suite;
  Database database;
  const Suite::Stored stored;
  const Run &run = stored.run;
  AsWrittenTimer asWritten{frontend, bench, request.search.time, [this] { return secondsLeft(); }};
  CallProfiler profiler{bench};
  CloseCallStage closeCalls{database, run, builders, bench.machine().target};
  std::deque<Entry> entries;
  std::optional<Driver> driver;
  double secondsForDefaults = 0, secondsInProfiles = 0;
  std::int64_t newTrials = 0, throttledTrials = 0;
  std::uint32_t throttle = 0;
  TuneResult result;

  // One for each program.
  std::deque<ProgramCheck> checks;
  std::vector<double> checkSeconds;
};

/// A run has one partition of each program. So those that are faster as written get a second run,
/// which checks them and stores them as that, and whose results take the place of theirs.
void tuneAsWritten(TuneRequest request, std::span<const Source> sources,
                   std::span<const std::size_t> beaten, double secondsSpent, TuneResult &result) {
  constexpr double leastShare = 0.1;
  request.sources.clear();
  request.experiment = nullptr;
  for (const std::size_t position : beaten) {
    Source &source = request.sources.emplace_back(sources[position]);
    source.alternatives = asWrittenLine;
    note(source.label() + ": it is faster as written than with its tasks' winners, so a second run "
                          "takes it as one task");
  }
  if (std::optional<Seconds> &time = request.search.time)
    time = std::max(*time - Seconds(secondsSpent), leastShare * *time);
  TuneResult second = Tuning(request, request.sources, /*explores=*/true).tune();
  result.status = second.status;
  if (second.status != RunStatus::Done)
    return;
  llvm::append_range(result.tasks, second.tasks);
  for (auto [position, program] : llvm::zip_equal(beaten, second.programs))
    result.programs[position] = std::move(program);
  for (SideBySide &program : result.sideBySide)
    for (const SideBySide &later : second.sideBySide)
      if (isSameProgram(program.source, later.source))
        program = later;
}

TuneResult tuneAll(const TuneRequest &request, const std::vector<Source> &sources) {
  const Clock::time_point begun = Clock::now();
  std::optional<Tuning> first(std::in_place, request, sources, /*explores=*/true);
  TuneResult result = first->tune();
  const std::vector<std::size_t> beaten = std::move(first->beaten);
  first.reset();
  if (result.status == RunStatus::Done && !beaten.empty())
    tuneAsWritten(request, sources, beaten, secondsSince(begun), result);
  return result;
}

} // namespace

TuneResult tuneWithoutSearch(const TuneRequest &request) {
  return Tuning(request, request.sources, /*explores=*/false).tune();
}

TuneResult tune(const TuneRequest &request, const Control &control) {
  std::vector<std::string> errors;
  Control listening = control;
  listening.onNote = [&](const Note &said) {
    if (said.level == Note::Level::Error)
      errors.push_back(said.text);
    if (control.onNote)
      control.onNote(said);
  };
  const ApiCall call(listening);
  TuneRequest checked = request;
  checked.search = checkedSearch(request.search);
  if (request.shard) {
    checkRange("the count of --shard", request.shard->count, mostShards);
    checkRange("the number of --shard", request.shard->number, request.shard->count);
  }
  std::vector<Source> sources = sourcesOf(request);
  planEmits(request, sources); // Bad options are refused before the tuning.
  TuneResult result = tuneAll(checked, sources);
  // Unless it is a shard, which writes nothing, a run that is done has a result for each program,
  // with the sizes that its samples gave and the alternatives that it took.
  if (result.status == RunStatus::Done)
    for (auto [source, program] : llvm::zip(sources, result.programs)) {
      source.arguments = program.source.arguments;
      source.alternatives = program.source.alternatives;
    }
  try {
    if (result.status == RunStatus::Done && !emitAll(planEmits(request, sources), result.outputs))
      result.status = RunStatus::Failed;
  } catch (const Cancelled &) {
    note("stopped; the tuning is stored, but not every program was written");
    result.status = RunStatus::Interrupted;
  }
  result.errors = std::move(errors);
  return result;
}

} // namespace lowtune
