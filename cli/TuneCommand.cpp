// `lowtune tune`: searches each distinct task of the files, and shows winner beside default.
#include "cli/Counters.h"
#include "cli/Duration.h"
#include "cli/Output.h"
#include "cli/ProgramCheck.h"
#include "cli/Progress.h"
#include "cli/Shell.h"
#include "cli/TunedModels.h"
#include "cli/experiment/Experiment.h"
#include "cli/experiment/KnobLimits.h"
#include "core/InputFile.h"
#include "core/Call.h"
#include "core/Memory.h"
#include "search/Driver.h"
#include "search/WorkerEvaluator.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <filesystem>
#include <iomanip>
#include <iostream>
#include <numeric>

namespace lowtune {
namespace {

namespace json = llvm::json;

std::string settingsOf(const Options &options, const std::vector<Source> &sources,
                       const std::map<std::string, std::string> &hashes) {
  auto texts = [](const std::vector<std::string> &list) {
    return json::Array(llvm::map_range(list, jsonText));
  };
  json::Array programs;
  for (const Source &source : sources)
    programs.push_back(json::Object{{"file_hash", hashes.at(source.path)},
                                    {"function", jsonText(source.function)},
                                    {"args", texts(source.arguments)}});
  const SearchSettings &search = options.search;
  return formatJson(json::Object{
      {"programs", std::move(programs)},
      {"version", LOWTUNE_VERSION},
      {"files",
       json::Array(llvm::map_range(sources, [](const Source &s) { return jsonText(s.path); }))},
      {"function", jsonText(options.function)},
      {"args", texts(options.arguments)},
      {"precision", nameOf(options.precision)},
      {"search", search.strategy},
      {"seed", search.seed},
      {"trials", search.trials},
      {"time_s", search.time ? json::Value(search.time->count()) : json::Value(nullptr)},
      {"shard", options.shard
                    ? json::Value(concat(options.shard->number, "/", options.shard->count))
                    : json::Value(nullptr)},
      {"jobs", compileJobs(options)}});
}

const char *rangeAdvice(const Options &options) {
  if (llvm::any_of(options.arguments, [](llvm::StringRef text) { return text.contains(".."); }))
    return "Check that the ranges given with --arg keep every subscript in bounds";
  return "If an integer argument indexes or bounds something, give its range, as in --arg "
         "arg0=0..99";
}

/// Settles what the options leave to the machine.
Options resolved(Options options, const Machine &machine) {
  options.target = machine.target.name();
  options.threads = machine.target.isCuda() ? std::nullopt : std::optional(machine.target.threads);
  options.jobs = compileJobs(options);
  options.devices.reset();
  return options;
}

/// A distinct task of the files, and what this run did about it.
struct Entry {
  Task task; ///< With its launches in all the programs.
  std::int64_t launchesPerCall = 0;
  std::optional<WorkerEvaluator> evaluator;
  TaskSearch *search = nullptr;
  std::int64_t newTrials = 0, failures = 0;
  Trial firstFailure;
  double leastDrift = noLimit.count(), mostDrift = 0;

  std::string name() const { return concat("task ", shortKey(task.key), " (", task.summary, ")"); }
  /// The slowest that the default was in this run, over the fastest.
  double drift() const { return mostDrift > 0 ? mostDrift / leastDrift : 1; }
};

class Tuning {
public:
  /// The database is opened last, so that bad input leaves it alone.
  explicit Tuning(const Options &options)
      : options(options), sources(sourcesOf(options)),
        bench(chooseMachine(options, Need::Execution)), builders(compileJobs(options)) {
    std::map<std::string, std::unique_ptr<llvm::MemoryBuffer>> files;
    for (const Source &source : sources) {
      if (!files.contains(source.path))
        files[source.path] = readInputFile(source.path);
      try {
        programs.push_back(frontend.load(options, source, files[source.path]->getBuffer().str()));
      } catch (const InputError &error) {
        throw InputError(withOrigin(options, source, error.what()));
      }
    }
    const std::set<std::string> keys = keysOf(options.shard.value_or(Shard()), programs);
    for (auto [source, program] : llvm::zip_equal(sources, programs)) {
      for (const Task &task : program.tasks) {
        if (!keys.contains(task.key))
          continue;
        if (const auto why = whyTooLarge(externalBytes(task.buffers), copiesToTune))
          throw InputError(concat(source.label(), ": the buffers of its task '", task.summary, "' ",
                                  *why, "; use smaller shapes"));
        if (const auto [position, isNew] = positions.try_emplace(task.key, entries.size()); isNew)
          entries.emplace_back().task = task;
        else
          entries[position->second].task.count += task.count;
        entries[positions[task.key]].launchesPerCall += launchesPerCall(program, task);
      }
    }
    for (const Entry &entry : entries)
      spaces.push_back(spaceOf(entry.task, bench.machine().target));
    checkKnobs();
    const Setup setup = setupOf(bench);
    database.emplace(options.db, Database::Access::Write);
    catchInterrupts();
    std::map<std::string, std::string> hashes;
    for (const auto &[path, file] : files)
      hashes[path] = database->addFile(file->getBuffer());
    run = database->beginRun(setup, settingsOf(options, sources, hashes),
                             printExperiment(resolved(options, bench.machine()), {}));
    for (auto [source, program] : llvm::zip_equal(sources, programs))
      programIds.push_back(
          database->addProgram(run, std::filesystem::absolute(source.path).lexically_normal(),
                               program, source.arguments, hashes[source.path]));
  }

  int tune() {
    RunStatus status = RunStatus::Done;
    try {
      tuneTasks();
      if (!checkPrograms())
        status = RunStatus::Failed;
      if (options.counters)
        counted = collectCounters(
            llvm::map_to_vector(entries, [](const Entry &entry) { return entry.search; }), bench,
            std::max(secondsLeft(), secondsForCounters()));
    } catch (const Cancelled &) {
      note("stopped; every finished trial is stored, and the same command goes on from here");
      status = RunStatus::Interrupted;
    } catch (const std::exception &error) {
      note(concat("error: ", error.what()));
      status = RunStatus::Failed;
    }
    noteTroubles();
    noteOverrun();
    report();
    try {
      database->endRun(run, status);
    } catch (const std::exception &) {
      if (status == RunStatus::Done) // Otherwise the cause has been given.
        throw;
    }
    return status == RunStatus::Done ? 0 : 1;
  }

private:
  void checkKnobs() const {
    const std::vector<KnobLimit> &limits = options.search.knobs;
    std::vector<Space> ofSuite = spaces;
    if (options.shard && !limits.empty())
      for (const Program &program : programs)
        for (const Task &task : program.tasks)
          if (!positions.contains(task.key))
            ofSuite.push_back(spaceOf(task, bench.machine().target));
    checkKnobLimits(limits, ofSuite);
    for (auto [entry, space] : llvm::zip_equal(entries, spaces)) {
      if (!narrow(space, limits))
        throw InputError(concat(limits.front().origin, ": these knobs leave ", entry.name(),
                                " no legal config; allow more values"));
      for (const std::string &knob : unmetLimits(limits, space))
        note(concat(entry.name(), " has none of the values asked for ", knob,
                    ", so it keeps its own"));
    }
  }

  double secondsLeft() const {
    return options.search.time.value_or(noLimit).count() - secondsSince(started);
  }

  double secondsForCounters() const {
    constexpr double share = 0.08, toStart = 3, perTask = 2;
    if (!options.counters || !bench.machine().target.isCuda() || run.setup.estimated)
      return 0;
    return std::min(share * options.search.time.value_or(noLimit).count(),
                    toStart + perTask * static_cast<double>(entries.size()));
  }

  void tuneTasks() {
    constexpr double slowToEmulate = 1e9;
    driver.emplace(Session{*database, run, options.search, [this] { return secondsSince(started); },
                           std::bind_front(&Tuning::observe, this)});
    std::vector<std::int64_t> missing;
    for (auto [entry, space] : llvm::zip_equal(entries, spaces)) {
      const Task &task = entry.task;
      entry.evaluator.emplace(
          task, builders, bench, [this, &task] { return frontend.reference(task); },
          options.search.seed);
      entry.search = &driver->add(task, space, *entry.evaluator);
      entry.search->launches = entry.launchesPerCall;
      missing.push_back(std::max<std::int64_t>(0, options.search.trials.value_or(0) -
                                                      entry.search->countedTrials()));
      if (run.setup.estimated && task.operations > slowToEmulate)
        note(concat("task ", shortKey(task.key), " has ", std::setprecision(2), task.operations,
                    " operations, and every trial emulates them all, which can take minutes; "
                    "smaller shapes are quicker"));
    }
    progress.emplace(options.search, std::move(missing), run.setup.estimated, started);
    const llvm::scope_exit atEnd([&] { progress->clear(); });
    driver->tryDefaults();
    progress->clear();
    secondsForDefaults = secondsSince(started);
    startChecks();
    driver->tune(std::accumulate(checkSeconds.begin(), checkSeconds.end(), secondsForCounters()));
  }

  void observe(const Task &task, const Trial &trial, const TaskProgress &state) {
    const std::size_t position = positions.at(task.key);
    Entry &entry = entries[position];
    ++entry.newTrials;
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
    progress->update(position, state);
  }

  /// Under --time the checks start before the search, which then knows what to leave for them.
  void startChecks() {
    std::optional<Seconds> budget = options.search.time;
    if (budget)
      *budget /= static_cast<double>(programs.size());
    for (auto [source, program] : llvm::zip_equal(sources, programs)) {
      std::vector<const TaskSearch *> searches;
      for (const Task &task : program.tasks)
        if (positions.contains(task.key))
          searches.push_back(entries[positions.at(task.key)].search);
      const bool canFinish =
          searches.size() == program.tasks.size() &&
          llvm::all_of(searches, [](const TaskSearch *search) { return search->problem.empty(); });
      ProgramCheck &check = checks.emplace_back(source.label(), program, std::move(searches),
                                                ProgramCheck::Tools{frontend, builders, bench},
                                                options.search.seed, budget);
      checkSeconds.push_back(budget && canFinish ? check.start() : 0);
    }
  }

  /// Null unless the winner is some other config.
  const Trial *fastestWithinKnobs(const Entry &entry) const {
    const std::optional<Winner> winner = database->winner(run, entry.task.key);
    const Trial *fastest = nullptr;
    if (winner && !entry.search->isWithinKnobs({.config = winner->config}))
      for (const Trial &trial : entry.search->trials())
        if (!trial.failure && entry.search->isWithinKnobs(trial) &&
            (!fastest || trial.correctedMicros() < fastest->correctedMicros()))
          fastest = &trial;
    return fastest;
  }

  void noteTroubles() const {
    constexpr double noticeableDrift = 1.1;
    double drift = 1;
    for (const Entry &entry : entries) {
      if (!entry.search)
        continue;
      auto say = [&](const std::string &text) { note(entry.name() + ": " + text); };
      if (!entry.search->problem.empty())
        say(concat("cannot be tuned: ", entry.search->problem, ". ", rangeAdvice(options)));
      if (const Trial &first = entry.firstFailure; first.failure)
        say(concat(entry.failures, " of ", entry.newTrials, " new trials failed; the first, ",
                   first.config, ", with ", nameOf(*first.failure), ": ", first.reason,
                   "\nTo repeat it: lowtune reproduce ", run.id, " --trial ",
                   database->position(first.id), " --db ", shellWord(options.db)));
      if (const Trial *within = fastestWithinKnobs(entry))
        say(concat("the winner lies outside the knobs given; the fastest within them is ",
                   within->config, ", at ", formatMicros(within->times.micros)));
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
    if (const std::optional<Seconds> time = options.search.time;
        time && secondsForDefaults > time->count())
      note(concat("--time was too short for a search: importing and trying each task's default "
                  "config took ",
                  formatSeconds(secondsForDefaults)));
  }

  /// Whether every task has a winner and no program has turned out wrong.
  bool checkPrograms() {
    bool allRight = true;
    for (std::size_t p = 0; p < programs.size(); ++p) {
      const std::string path = sources[p].label();
      std::vector<Winner> winners;
      std::size_t elsewhere = 0;
      for (const Task &task : programs[p].tasks) {
        if (!positions.contains(task.key))
          ++elsewhere;
        else if (std::optional<Winner> winner = database->winner(run, task.key))
          winners.push_back(std::move(*winner));
        else
          note(concat("error: ", path, ": no variant of task ", shortKey(task.key), " has passed",
                      database->trials(run, task.key).empty()
                          ? ", since none could be tried"
                          : concat("; the view v_trials in ", options.db, " has the reasons")));
      }
      allRight &= winners.size() + elsewhere == programs[p].tasks.size();
      if (elsewhere > 0 && !winners.empty())
        note(path + ": other shards have some of its tasks; after `db merge`, `tune --trials 1` "
                    "checks the whole program");
      if (winners.size() < programs[p].tasks.size())
        continue;
      const double forOthers =
          std::accumulate(checkSeconds.begin() + p + 1, checkSeconds.end(), secondsForCounters());
      Assembly assembly =
          checks[p].finish(winners, std::max(checkSeconds[p], secondsLeft() - forOthers));
      assembly.setup = run.setup;
      database->addAssembly(programIds[p], assembly);
      allRight &= assembly.check != Assembly::Check::Failed;
      reports.push_back(
          {sources[p].path, programs[p].signature.name, std::move(assembly), sources[p].arguments});
    }
    return allRight;
  }

  void report() const {
    std::vector<Winner> winners;
    json::Array tasks;
    for (const Entry &entry : entries) {
      const Task &task = entry.task;
      const std::optional<Winner> winner = database->winner(run, task.key);
      Winner shown =
          winner.value_or(Winner{.taskKey = task.key, .summary = task.summary, .setup = run.setup});
      shown.count = task.count;
      shown.precision = task.precision;
      json::Object object = toJson(shown);
      object["new_trials"] = entry.newTrials;
      object["drift"] = entry.drift();
      if (winner) {
        winners.push_back(std::move(shown));
      } else {
        object["config"] = object["best_us"] = nullptr;
        object["trials"] = database->trials(run, task.key).size();
      }
      tasks.push_back(std::move(object));
    }
    if (options.json) {
      printJson(json::Object{{"run", run.id},
                             {"tasks", std::move(tasks)},
                             {"programs", toJsonList(reports)},
                             {"counters", toJsonList(counted)}});
    } else {
      printWinners(winners);
      printPrograms(reports);
      printCounters(counted);
      std::cout << "\nThis was run " << run.id << " in " << options.db << ".\n";
    }
    if (entries.empty())
      note(options.shard ? "this shard has no task"
                         : "there is nothing to tune: no loop does any work");
  }

  const Options &options;
  const Clock::time_point started = Clock::now();
  const std::vector<Source> sources;
  Frontend frontend;
  Bench bench;
  Builders builders;
  std::vector<Program> programs;
  std::deque<Entry> entries;
  std::vector<Space> spaces;                    ///< One for each entry.
  std::map<std::string, std::size_t> positions; ///< In `entries`, by key.
  std::optional<Database> database;
  Run run;
  std::optional<Driver> driver;
  std::optional<ProgressLine> progress;
  double secondsForDefaults = 0;
  std::int64_t throttledTrials = 0;
  std::uint32_t throttle = 0;
  std::vector<CountedVariant> counted;

  // One for each program.
  std::vector<std::int64_t> programIds;
  std::deque<ProgramCheck> checks;
  std::vector<double> checkSeconds;
  std::vector<ProgramReport> reports; ///< Of those that were assembled.
};

} // namespace

int tuneCommand(const Options &options) {
  const TunedModels models(options);
  const int status = Tuning(options).tune();
  return status == 0 && !models.write() ? 1 : status;
}

} // namespace lowtune
