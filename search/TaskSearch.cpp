#include "search/TaskSearch.h"

#include "core/AlternativeSpace.h"
#include "core/Call.h"
#include "core/GpuLimits.h"
#include "core/Identity.h"
#include "core/PlainFamily.h"
#include "core/recipe/RecipeCompiler.h"
#include "search/CacheState.h"
#include "search/Duplicates.h"
#include "search/Relatives.h"
#include "search/Stale.h"

#include "llvm/Support/xxhash.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace lowtune {

static std::optional<GpuFigures> figuresOf(const Artifact &artifact) {
  std::optional<GpuFigures> worst;
  for (const Kernel &kernel : artifact.kernels) {
    if (!kernel.resources)
      continue;
    const GpuLimits &limits = gpuLimits(artifact.target.sm);
    const int threads = static_cast<int>(kernel.block.count());
    const std::int64_t shared = kernel.resources->staticSharedBytes + kernel.dynamicSharedBytes;
    const double resident = residentBlocks(limits, threads, kernel.resources->registers, shared) *
                            std::ceil(1.0 * threads / GpuLimits::warpSize) * GpuLimits::warpSize;
    const GpuFigures before = worst.value_or(GpuFigures{.occupancy = 1});
    worst = {std::max(before.registers, kernel.resources->registers),
             std::max(before.spillBytes, kernel.resources->spillBytes),
             std::max(before.sharedBytes, shared),
             std::min(before.occupancy, resident / limits.threadsPerSm)};
  }
  return worst;
}

std::optional<Config> tryParse(const Space &space, const std::string &line) {
  try {
    return space.parse(line);
  } catch (const InputError &) {
    return std::nullopt;
  }
}

static std::string plainLineOf(const Task &task, const Space &space) {
  const std::optional<Config> config = task.recipe ? std::nullopt : plainConfigOf(space);
  return config ? space.print(*config) : "";
}

static bool narrowsTasks(const SearchSettings &settings) {
  return std::ranges::any_of(
      settings.knobs, [](const KnobLimit &limit) { return !alternativeSpace().find(limit.name); });
}

TaskSearch::TaskSearch(const Session &session, const Task &task, const Space &whole,
                       Evaluator &evaluator)
    : session(session), task(task), space(narrow(whole, session.settings.knobs).value()),
      evaluator(evaluator), defaultLine(whole.print(whole.defaultConfig())),
      plainLine(plainLineOf(task, whole)), meters(evaluator.stations(), Meter(session)) {
  catchUp();
  if (const std::optional<Winner> winner = session.database.winner(session.run, task.key)) {
    formerWinner = winner->config;
    settled = winner->confirmed && foreign.empty();
  }
}

const Trial *TaskSearch::trialOf(const std::string &config) const {
  const auto found = std::ranges::find(history, config, &Trial::config);
  return found == history.end() ? nullptr : &*found;
}

const Trial *TaskSearch::defaultTrial() const { return trialOf(defaultLine); }

bool TaskSearch::isWithinKnobs(const Trial &trial) const {
  return tryParse(space, trial.config).has_value();
}

bool TaskSearch::isFinished() const {
  const std::optional<std::int64_t> most = session.settings.trials;
  return exhausted || !problem.empty() || (most && counted >= *most);
}

bool TaskSearch::prepare() {
  try {
    evaluator.prepare();
    wasPrepared = true;
  } catch (const ReferenceFailure &failure) {
    evaluator.startBuilding({});
    problem = failure.what();
  }
  return problem.empty();
}

void TaskSearch::tryDefault() {
  if (defaultTrial())
    return;
  evaluator.startBuildingNew({defaultLine}, {});
  if (!prepare())
    return;
  std::vector<Build> builds = evaluator.finishBuilding();
  evaluate(std::span(&defaultLine, 1), builds);
}

/// An earlier run's default is built again, to be timed beside this run's trials.
void TaskSearch::restockDefault() {
  if (const Trial *base = defaultTrial(); base && !base->failure && !session.run.setup.estimated)
    restock(std::vector{*base});
}

void TaskSearch::tryStaleWinners() {
  std::vector<std::string> configs =
      staleConfigs(session.database, session.run.setup, task.key, space);
  if (hasForeignTrials() && std::ranges::count(configs, formerWinner) == 0 &&
      !formerWinner.empty() && tryParse(space, formerWinner))
    configs.insert(configs.begin(), formerWinner);
  std::erase_if(configs, [&](const std::string &config) { return trialOf(config); });
  if (configs.empty() || isFinished())
    return;
  if (const std::optional<std::int64_t> most = session.settings.trials)
    configs.resize(std::min(std::ssize(configs), *most - counted));
  restockDefault();
  evaluator.startBuilding(configs);
  if (!prepare())
    return;
  std::vector<Build> builds = evaluator.finishBuilding();
  for (std::size_t i = 0; i < configs.size();)
    i += evaluate(std::span(configs).subspan(i), std::span(builds).subspan(i));
}

const Build &TaskSearch::plainBuild() {
  if (!plain) {
    evaluator.startBuilding({plainLine});
    plain = std::move(evaluator.finishBuilding().front());
  }
  return *plain;
}

bool TaskSearch::isPlainClose() const {
  constexpr double withinReach = 2;
  const std::optional<PlainTiming> timing = session.database.plainTiming(session.run, task.key);
  return timing && timing->micros && (!best || *timing->micros < withinReach * *best);
}

/// Those that cost next to nothing are tried in any case, so that a seed fixes the trials.
bool TaskSearch::isPlainHopeless() const {
  // One core gets through no more than this, even with a product in its widest vectors.
  constexpr double fewOperations = 1e7, mostOperationsPerMicrosecond = 3e5;
  constexpr double secondsToCompile = 0.5, ampleTimes = 8;
  if (task.operations < fewOperations || !best)
    return false;
  const PlainTiming timing =
      session.database.plainTiming(session.run, task.key).value_or(PlainTiming());
  if (timing.micros)
    return !isPlainClose();
  return timing.allowedSeconds > secondsToCompile + ampleTimes * 1e-6 * *best ||
         task.operations > mostOperationsPerMicrosecond * *best;
}

void TaskSearch::tryPlain(double seconds) {
  constexpr double slack = 1, timesTheDefault = 3;
  const Trial *base = defaultTrial();
  if (plainLine.empty() || !base || trialOf(plainLine) || isFinished() || !session.explores ||
      narrowsTasks(session.settings) || !std::exchange(isPlainPending, false) || isPlainHopeless())
    return;
  const bool isTimed = session.database.plainTiming(session.run, task.key)
                           .value_or(PlainTiming())
                           .micros.has_value();
  const double allowed = isTimed || !best
                             ? seconds
                             : std::min(seconds, slack + timesTheDefault * base->measureSeconds);
  try {
    restockDefault();
    Build build = plainBuild();
    if (!prepare())
      return;
    const Deadline deadline(allowed);
    evaluate(std::span(&plainLine, 1), std::span(&build, 1));
  } catch (const OutOfTime &) {
    if (!isTimed)
      session.database.addPlainTiming(session.run, task.key, {.allowedSeconds = allowed});
    return;
  }
  if (const Trial *trial = trialOf(plainLine); !isTimed && !trial->failure)
    session.database.addPlainTiming(session.run, task.key, {trial->times.micros, allowed});
}

/// Plain loops can take a thousand times as long as a schedule.
bool TaskSearch::avoids(const Config &config) const {
  const SearchSettings &settings = session.settings;
  return !plainLine.empty() && isPlain(space, config) && settings.strategy != "exhaustive" &&
         std::ranges::count(settings.knobs, "schedule", &KnobLimit::name) == 0 && isPlainHopeless();
}

/// Each slice has a strategy of its own, which starts from all that is known by then.
void TaskSearch::startStrategy() {
  const SearchSettings &settings = session.settings;
  StrategyOptions options{.seed = settings.seed ^ llvm::xxh3_64bits(concat(task.key, planned))};
  options.hints.push_back(space.defaultConfig()); // Under narrowed knobs it may be untried.
  if (hasForeignTrials())
    options.priors.push_back(foreign);
  addKnowledge(options, session.database, session.run, task.key, space);
  addBuiltInPrior(options, session.run.setup, task, space);
  strategy = makeStrategy(settings.strategy, space, options);
  for (const Trial &trial : history)
    teach(trial);
  for (const auto &[config, code] : skipped)
    teachAs(config, code);
}

void TaskSearch::teachAs(const std::string &config, const std::string &codeHash) {
  Trial twin = history[firstWithCode.at(codeHash)];
  twin.config = config;
  teach(twin);
}

/// The hash of the code that the build has, or as a duplicate would have had.
std::string TaskSearch::identify(const Build &build) {
  if (build.isDuplicate())
    return codeOfSchedule.at(build.scheduleHash);
  std::string code = codeHash(*build.artifact);
  if (!build.scheduleHash.empty())
    codeOfSchedule[build.scheduleHash] = code;
  return code;
}

ScheduleHashes TaskSearch::knownSchedules() const {
  ScheduleHashes known;
  for (const auto &[schedule, code] : codeOfSchedule)
    if (firstWithCode.contains(code)) // Otherwise the time ran out before its trial ended.
      known.push_back(schedule);
  return known;
}

/// Code that has been tried is seldom worth a trial. Only the strategy then learns of it.
bool TaskSearch::passOver(const std::string &line, const Build &build) {
  if (task.recipe || build.failure)
    return false;
  const std::string code = identify(build);
  const Config config = space.parse(line);
  const bool skipsAny = skipsDuplicates(session.settings, counted, std::ssize(skipped));
  if (std::ranges::none_of(history, [&](const Trial &trial) {
        const auto tried = trial.codeHash == code ? tryParse(space, trial.config) : std::nullopt;
        return tried && (skipsAny || isDetour(space, session.settings.knobs, config, *tried));
      }))
    return false;
  skipped.emplace(line, code);
  teachAs(line, code);
  --planned;
  return true;
}

void TaskSearch::teach(const Trial &trial) {
  const std::optional<Config> config = tryParse(space, trial.config);
  if (!config)
    return;
  if (const std::optional<GpuFigures> &gpu = trial.figures)
    strategy->describe(*config, std::array{std::log1p(gpu->registers), std::log1p(gpu->spillBytes),
                                           std::log1p(gpu->sharedBytes), gpu->occupancy});
  strategy->tell(*config, trial.failure ? std::nullopt : std::optional(trial.correctedMicros()));
}

std::vector<std::string> TaskSearch::startBatch() {
  const std::optional<std::int64_t> most = session.settings.trials;
  std::vector<std::string> batch;
  while (std::ssize(batch) < evaluator.batchSize() && (!most || planned < *most)) {
    const std::optional<Config> config = strategy->ask();
    if (!config) {
      exhausted = true;
      break;
    }
    if (avoids(*config)) {
      strategy->tell(*config, std::nullopt);
      continue;
    }
    batch.push_back(space.print(*config));
    ++planned;
  }
  if (!batch.empty())
    evaluator.startBuildingNew(batch, knownSchedules());
  return batch;
}

void TaskSearch::search(const std::function<bool()> &goOn, double end) {
  const double start = session.elapsed(), before = searchSeconds;
  restockDefault();
  planned = counted;
  startStrategy();
  std::vector<std::string> batch = startBatch();
  const bool resumes = wasPrepared; // The first time costs a reference, which later ones do not.
  if (batch.empty() || !prepare())
    return;
  resumeSeconds = resumes ? session.elapsed() - start : 0;
  auto nextBatch = [&] {
    return session.elapsed() < end && goOn() ? startBatch() : std::vector<std::string>();
  };
  while (!batch.empty()) {
    std::vector<Build> builds = evaluator.finishBuilding();
    // Nothing was timed while the slice's first batch was built.
    if (evaluator.overlaps() && resumes && searchSeconds == before)
      resumeSeconds = session.elapsed() - start;
    std::vector<std::string> next = evaluator.overlaps() ? nextBatch() : std::vector<std::string>();
    for (std::size_t i = 0; i < batch.size() && session.elapsed() < end;) {
      if (passOver(batch[i], builds[i])) {
        ++i;
        continue;
      }
      const std::size_t done = evaluate(std::span(batch).subspan(i), std::span(builds).subspan(i));
      i += done;
      newTrials += static_cast<double>(done);
      searchSeconds = before + session.elapsed() - start;
    }
    batch = next.empty() ? nextBatch() : std::move(next);
  }
  strategy.reset();
}

Yardstick TaskSearch::yardstick() const {
  const Trial *base = defaultTrial();
  if (!base || base->failure || session.run.setup.estimated || base->times.micros == 0)
    return {best};
  return {best, artifactOf(base->codeHash), base->times.micros};
}

/// Takes the first variant, and after it those with new code while a station is free. Gives their
/// number.
std::size_t TaskSearch::evaluate(std::span<const std::string> configs, std::span<Build> builds) {
  std::vector<Trial> wave;
  for (auto [config, build] : llvm::zip_equal(configs, builds)) {
    if (std::ssize(wave) == evaluator.stations())
      break;
    Trial trial = outcomeOfBuild(config, build);
    if (wave.empty() && (trial.failure || !trial.sameAs.empty())) {
      store(std::move(trial), std::move(build));
      return 1;
    }
    if (trial.failure || !trial.sameAs.empty() ||
        std::ranges::find(wave, trial.codeHash, &Trial::codeHash) != wave.end())
      break;
    wave.push_back(std::move(trial));
  }

  struct Outcome {
    Trial trial;
    std::optional<VariantFailure> ofDefault;
  };
  std::vector<std::optional<Outcome>> outcomes(wave.size());
  std::exception_ptr error;
  try {
    const Yardstick known = yardstick();
    evaluator.share(static_cast<int>(wave.size()), [&](int job, int station, Tester &tester) {
      Trial trial = wave[job];
      const std::optional<VariantFailure> ofDefault = meters[station].measure(
          tester, known, trial, *builds[job].artifact, trial.config == defaultLine);
      outcomes[job] = {std::move(trial), ofDefault};
    });
  } catch (...) {
    error = std::current_exception();
  }
  for (auto [outcome, build] : llvm::zip_first(outcomes, builds)) {
    if (!outcome)
      continue;
    if (outcome->ofDefault)
      retract(std::string(defaultTrial()->codeHash), *outcome->ofDefault);
    store(std::move(outcome->trial), std::move(build));
  }
  if (error)
    std::rethrow_exception(error);
  return wave.size();
}

/// All of the trial, unless its code is new and has yet to be measured.
Trial TaskSearch::outcomeOfBuild(const std::string &config, const Build &build) {
  Trial trial{.config = config, .compileSeconds = build.seconds};
  if (build.failure) {
    trial.failure = build.failure->kind;
    trial.reason = build.failure->what();
    return trial;
  }
  trial.codeHash = identify(build);
  if (build.artifact)
    trial.figures = figuresOf(*build.artifact);
  if (const auto found = firstWithCode.find(trial.codeHash); found != firstWithCode.end()) {
    const Trial &twin = history[found->second];
    trial.sameAs = twin.config;
    trial.figures = twin.figures;
    trial.failure = twin.failure;
    trial.reason = twin.reason.substr(0, twin.reason.find(stockCommandsHeading));
    trial.times = twin.times;
    trial.times.samples = session.database.samples(twin.id);
    trial.drift = twin.drift;
  }
  return trial;
}

void TaskSearch::store(Trial trial, Build build) {
  if (trial.failure)
    trial.reason += evaluator.remarkOnFailure(trial.config);
  else
    trial.reason = cacheRemark(task, session.run.setup);
  trial.id = session.database.addTrial(session.run, task.key, trial, trial.config == defaultLine);
  settled = false;
  remember(trial);
  if (!trial.failure && build.artifact)
    keep(trial, std::move(*build.artifact));
  if (strategy)
    teach(trial);
  session.observer(task, trial, {counted, best});
}

void TaskSearch::catchUp() {
  std::set<std::string> known;
  for (const Trial &trial : history)
    known.insert(trial.config);
  foreign.clear();
  for (const Trial &trial : session.database.trials(session.run, task.key)) {
    if (!isComparable(trial, task, session.run.setup))
      foreign.push_back({trial.config, trial.correctedMicros()});
    else if (!known.contains(trial.config))
      remember(trial);
  }
}

void TaskSearch::remember(const Trial &trial) {
  if (!trial.failure)
    best = std::min(trial.correctedMicros(), best.value_or(trial.correctedMicros()));
  if (!trial.codeHash.empty())
    firstWithCode.try_emplace(trial.codeHash, history.size());
  counted += session.settings.knobs.empty() || trial.config == defaultLine || isWithinKnobs(trial);
  history.push_back(trial);
  history.back().times.samples = std::vector<double>();
}

void TaskSearch::keep(const Trial &trial, Artifact artifact) {
  constexpr std::size_t most = 24;
  if (!artifacts.contains(trial.codeHash))
    artifacts[trial.codeHash] = std::move(artifact);
  const Trial *base = defaultTrial();
  auto slowness = [&](const auto &entry) {
    return base && entry.first == base->codeHash
               ? 0
               : history[firstWithCode.at(entry.first)].correctedMicros();
  };
  if (artifacts.size() > most)
    artifacts.erase(std::ranges::max_element(artifacts, {}, slowness));
}

const Artifact *TaskSearch::artifactOf(const std::string &codeHash) const {
  const auto found = artifacts.find(codeHash);
  return found == artifacts.end() ? nullptr : &found->second;
}

bool TaskSearch::restock(std::span<const Trial> wanted) {
  std::vector<std::string> configs, hashes;
  for (const Trial &trial : wanted) {
    if (!artifactOf(trial.codeHash)) {
      configs.push_back(trial.config);
      hashes.push_back(trial.codeHash);
    }
  }
  // Even with nothing to build, this ends any builds that a deadline has left running.
  evaluator.startBuilding(configs);
  std::vector<Build> builds = evaluator.finishBuilding();
  bool allBuilt = true;
  for (std::size_t i = 0; i < builds.size(); ++i) {
    if (builds[i].artifact) {
      artifacts.emplace(hashes[i], std::move(*builds[i].artifact));
    } else {
      retract(hashes[i], *builds[i].failure);
      allBuilt = false;
    }
  }
  return allBuilt;
}

void TaskSearch::retract(const std::string &codeHash, const VariantFailure &cause) {
  const VariantFailure failure(
      cause.kind,
      cause.what() + evaluator.remarkOnFailure(history[firstWithCode.at(codeHash)].config));
  session.database.retract(session.run, task.key, codeHash, failure);
  artifacts.erase(codeHash);
  settled = false;
  best.reset();
  firstWithCode.clear();
  counted = 0;
  for (Trial &trial : std::exchange(history, {})) {
    if (trial.codeHash == codeHash) {
      trial.failure = failure.kind;
      trial.reason = failure.what();
    }
    remember(trial);
  }
  retracted.push_back(history[firstWithCode.at(codeHash)]);
}

} // namespace lowtune
