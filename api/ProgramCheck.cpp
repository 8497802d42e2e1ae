#include "api/ProgramCheck.h"

#include "core/Call.h"
#include "core/Identity.h"
#include "core/Memory.h"
#include "core/PlanGraph.h"
#include "measure/Comparison.h"
#include "search/WorkerEvaluator.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/ScopeExit.h"

#include <iomanip>

namespace lowtune {

using Check = Assembly::Check;

/// Operations, as plain loops.
static constexpr double affordableWithoutBudget = 1e10;

std::int64_t launchesPerCall(const Program &program, const Task &task) {
  return task.count - llvm::count_if(program.plan.onceSteps(), [&](const Step &step) {
           return program.tasks[std::get<Launch>(step).kernel].key == task.key;
         });
}

ProgramCheck::ProgramCheck(std::string path, const Program &program,
                           std::vector<const TaskSearch *> searches, Tools tools,
                           std::uint64_t seed, std::optional<Seconds> budget,
                           std::shared_ptr<const HostBuffers> samples)
    : path(std::move(path)), program(program), subject(subjectOf(program)),
      searches(std::move(searches)), tools(tools), seed(seed), budget(budget),
      operations(operationsOf(program)) {
  subject.samples = std::move(samples);
}

/// A lone launch has been timed already, but not on samples. On a card a recipe is timed as other
/// whole programs are, by events, so that it can be set beside them.
bool ProgramCheck::isTimedAsTask() const {
  if (recipeTaskOf(program) && !tools.bench.machine().cards.empty())
    return false;
  const std::span<const Step> steps = program.plan.callSteps();
  return steps.empty() ||
         (steps.size() == 1 && !subject.samples && std::holds_alternative<Launch>(steps.front()));
}

bool ProgramCheck::isInconclusive(const VariantFailure &failure) {
  if (failure.kind != FailureKind::WrongResult)
    return false;
  if (!roundingNoise) {
    CheckSubject probing = subject;
    probing.probesNoise = true;
    try {
      prepared =
          tools.bench.prepare(probing,
                              allDefault && reference == Assembly::Reference::AllDefault
                                  ? *allDefault
                                  : tools.frontend.reference(program, tools.bench.machine().target),
                              seed, 6 * limit());
      roundingNoise = prepared.lock()->roundingNoise;
    } catch (const VariantFailure &) {
      roundingNoise = false;
    }
  }
  return *roundingNoise;
}

/// See Bench::appeal. It may run past --time, since otherwise the winners would be refused.
void ProgramCheck::appeal(const Artifact &artifact, const VariantFailure &mismatch) {
  constexpr double worthANote = 1e10, affordable = 1e12;
  if (mismatch.kind != FailureKind::WrongResult || operations > affordable)
    throw VariantFailure(mismatch);
  if (operations > worthANote)
    note(path + ": some results miss the tolerance; running the plain loops, also in a wider float "
                "type, to see whether that is rounding. This can take minutes");
  const auto begun = Clock::now();
  tools.bench.appeal(artifact, mismatch, program,
                     limit() + compileLimit + 6 * executionLimit(operations, /*emulated=*/false));
  appealSeconds = secondsSince(begun);
}

std::optional<VariantFailure> ProgramCheck::hold(const Artifact &artifact,
                                                 std::optional<Seconds> most) {
  const auto begun = Clock::now();
  try {
    const llvm::scope_exit time([&] { checkSeconds = secondsSince(begun); });
    tools.bench.check(artifact, most.value_or(limit()));
  } catch (const VariantFailure &mismatch) {
    if (isInconclusive(mismatch))
      return mismatch;
    appeal(artifact, mismatch);
  }
  return std::nullopt;
}

/// The two were not timed in turns. Less than a microsecond is no reason for other tasks.
bool ProgramCheck::isAsWrittenClose(double micros) const {
  constexpr double noise = 1.1, negligibleMicros = 1;
  return asWrittenMicros && *asWrittenMicros + negligibleMicros < noise * micros;
}

Seconds ProgramCheck::limit() const {
  return 4 * executionLimit(operations, tools.bench.machine().emulated);
}

/// A timing loads the program as the check does, then warms up and takes a few samples.
double ProgramCheck::secondsPerRound() const {
  return 2 * (checkSeconds + 4 * executionSeconds + 0.03);
}

bool ProgramCheck::canAffordOriginal() const {
  // They do about 10^9 operations a second, and run twice. They may take a tenth of the budget.
  constexpr double alwaysAffordable = 1e9, perSecond = 5e7;
  return operations <= (budget ? std::max(alwaysAffordable, perSecond * budget->count())
                               : affordableWithoutBudget);
}

/// Beside the all-default program, the check of a lone task only repeats that of its trials.
bool ProgramCheck::isWorthItsTime() const {
  constexpr double trialsToCheck = 6, mostShare = 0.1;
  return !budget || canAffordOriginal() || !isTimedAsTask() ||
         trialsToCheck * checkSeconds <= mostShare * budget->count();
}

/// False where plain loops are too slow.
bool ProgramCheck::prepareWithOriginal() {
  if (!canAffordOriginal())
    return false;
  try {
    const Deadline deadline(budget && allDefault ? std::max(5.0, budget->count() / 5)
                                                 : noLimit.count());
    prepared = tools.bench.prepare(subject,
                                   tools.frontend.reference(program, tools.bench.machine().target),
                                   seed, 6 * executionLimit(operations, /*emulated=*/false));
    return true;
  } catch (const OutOfTime &) {
    tools.frontend.stop();
    return false;
  }
}

/// Where it gives false, `whySkipped` says why.
bool ProgramCheck::prepare() {
  constexpr double affordableToEmulate = 1e9;
  if (!whySkipped.empty() || tools.bench.resume(prepared))
    return whySkipped.empty();
  const bool emulated = tools.bench.machine().emulated;
  const std::string tooMany =
      concat("its ", std::setprecision(2), operations, " operations take too long ");
  try {
    if (const auto why = whyTooLarge(externalBytes(program.plan.buffers), copiesToTune)) {
      whySkipped = "its buffers " + *why;
    } else if (emulated && operations > affordableToEmulate) {
      whySkipped = tooMany + "to emulate";
    } else if (reference == Assembly::Reference::AllDefault || !prepareWithOriginal()) {
      reference = Assembly::Reference::AllDefault;
      if (allDefault)
        prepared = tools.bench.prepare(subject, *allDefault, seed, 6 * limit());
      else
        whySkipped = tooMany + "as plain loops, and not every default config works";
    }
  } catch (const VariantFailure &failure) {
    whySkipped = concat(
        reference == Assembly::Reference::Original ? "the original" : "the all-default program",
        " failed on ", subject.samples ? "the sample inputs: " : "test data: ", failure.what());
  }
  return whySkipped.empty();
}

std::optional<std::string> ProgramCheck::prepareBeside(const Artifact &trusted) {
  allDefault = trusted;
  return prepare() ? std::nullopt : std::optional(whySkipped);
}

std::optional<double> ProgramCheck::secondsToTimeBoth() {
  if (isTimedAsTask() || tools.bench.machine().emulated)
    return std::nullopt;
  if (!started)
    start();
  return whySkipped.empty() ? std::optional(secondsPerRound()) : std::nullopt;
}

std::map<std::string, double> ProgramCheck::timeTasks(const Artifact &artifact) {
  if (prepared.expired() && !prepare())
    throw std::runtime_error(whySkipped);
  const CallProfile profile = CallProfiler(tools.bench)
                                  .profile(program, artifact, prepared.lock()->recipe,
                                           {{.minSamples = 2, .maxSamples = 15, .seconds = 0.03},
                                            4 * limit(),
                                            /*withRoofs=*/false});
  std::map<std::string, double> micros;
  for (const ProfileEntry &entry : profile.entries)
    micros[entry.taskKey] += entry.micros;
  return micros;
}

double ProgramCheck::start() {
  started = true;
  const Machine &machine = tools.bench.machine();
  std::vector<Choice> defaults;
  for (auto [task, search] : llvm::zip_equal(program.tasks, searches)) {
    const Trial *base = search->defaultTrial();
    if (!base || base->failure)
      continue;
    defaults.push_back({base->config, base->codeHash, search->artifactOf(base->codeHash)});
    executionSeconds += base->times.micros * 1e-6 * static_cast<double>(task.count);
    checkSeconds += base->measureSeconds * (machine.emulated ? static_cast<double>(task.count) : 1);
  }
  if (!isWorthItsTime()) {
    whySkipped = "it is just that task, and --time is too short to run it once more";
    return 0;
  }
  const auto begun = Clock::now();
  if (defaults.size() == searches.size())
    allDefault = buildProgram(tools.builders, program, machine.target, defaults);
  // Winners of earlier runs will have to be built, as these were.
  const double buildSeconds = secondsSince(begun);
  if (!prepare())
    return 0;
  asWrittenMicros = tools.asWritten.timeProgram(program);
  const double most = budget.value_or(noLimit).count() / 4;
  if (!allDefault || isTimedAsTask() || machine.emulated)
    return std::min(buildSeconds + checkSeconds, most);

  try {
    hold(*allDefault);
  } catch (const VariantFailure &failure) {
    note(concat(path, ": the all-default program is wrong, so nothing is timed beside it: ",
                failure.what()),
         Note::Level::Warning);
    allDefault.reset();
    return std::min(buildSeconds + checkSeconds, most);
  }
  const double fewest = fewestRounds * secondsPerRound(), usual = usualRounds * secondsPerRound();
  return buildSeconds + checkSeconds +
         (fewest > most ? 0 : std::max(fewest, std::min(usual, most / 2)));
}

Check ProgramCheck::check(const Artifact &tuned, bool isAllDefault) {
  const bool byOriginal = reference == Assembly::Reference::Original;
  if (!whySkipped.empty() || (!byOriginal && isAllDefault)) {
    note(concat(path, ": each task was checked, but not the whole program: ",
                whySkipped.empty()
                    ? "plain loops take too long, and every winner is the default config"
                    : whySkipped));
    return Check::Skipped;
  }
  const char *other = byOriginal ? "the original" : "the all-default one";
  try {
    if (const std::optional<VariantFailure> noise = hold(tuned)) {
      note(concat(path,
                  ": each task was checked, but the whole program cannot be: its "
                  "results on test data are rounding noise, as where all weights of a layer are "
                  "equal. Beside ",
                  other, ", ", noise->what()),
           Note::Level::Warning);
      return Check::Skipped;
    }
  } catch (const VariantFailure &failure) {
    note(concat(path, ": the tuned program does not agree with ", other, ": ", failure.what()),
         Note::Level::Error);
    return Check::Failed;
  }
  note(concat(path, ": the tuned program agrees with ", other,
              subject.samples ? " on the sample inputs" : "",
              byOriginal ? "" : "; the original takes too long as plain loops"));
  return Check::Passed;
}

Check ProgramCheck::checkBuilt(const Artifact &tuned,
                               const std::function<Artifact()> &buildDefault) {
  if (operations > affordableWithoutBudget)
    allDefault = buildDefault();
  prepare();
  return check(tuned, allDefault && codeHash(*allDefault) == codeHash(tuned));
}

/// The emulator's estimate for a plan is the sum of those for its launches.
std::optional<Comparison> ProgramCheck::estimate(const std::vector<Winner> &winners) const {
  Comparison sums;
  for (auto [task, winner] : llvm::zip_equal(program.tasks, winners)) {
    if (!winner.defaultMicros)
      return std::nullopt;
    const auto launches = static_cast<double>(launchesPerCall(program, task));
    sums.tunedMicros += winner.micros * launches;
    sums.defaultMicros += *winner.defaultMicros * launches;
  }
  if (sums.tunedMicros != sums.defaultMicros)
    sums.verdict = sums.tunedMicros < sums.defaultMicros ? Comparison::Verdict::Faster
                                                         : Comparison::Verdict::Slower;
  return sums;
}

std::optional<Comparison> ProgramCheck::compare(const Artifact &tuned, bool isAllDefault,
                                                double seconds) {
  constexpr int mostRounds = 20;
  constexpr double slowSeconds = 0.1, overdraft = 0.05;
  if (budget && fewestRounds * secondsPerRound() > seconds + overdraft * budget->count() + 1) {
    note(path + ": --time is too short to time the whole program beside the all-default one");
    return std::nullopt;
  }
  const TimingPolicy policy{.minSamples = executionSeconds > slowSeconds ? 1 : 3,
                            .asLibrary = true};
  auto time = [&](const Artifact &artifact) {
    return median(tools.bench.time(artifact, policy, 4 * limit()).samples);
  };
  const auto begun = Clock::now();
  std::vector<double> ours, theirs;
  for (int round = 1; round <= mostRounds; ++round) {
    const bool defaultFirst = !isAllDefault && round % 2 == 0;
    if (defaultFirst)
      theirs.push_back(time(*allDefault));
    ours.push_back(time(tuned));
    if (!defaultFirst)
      theirs.push_back(isAllDefault ? ours.back() : time(*allDefault));
    const bool isClear =
        isAllDefault || compareRounds(ours, theirs).verdict != Comparison::Verdict::Tie;
    if ((round >= usualRounds && isClear) ||
        (round >= fewestRounds && secondsSince(begun) * (round + 1) / round > seconds))
      break;
  }
  Comparison comparison = compareRounds(ours, theirs);
  if (tuned.target.isCuda())
    comparison.timer = graphLaunches(tuned.plan) > 0 && graphLaunches(allDefault->plan) > 0
                           ? "graph-events"
                           : "events";
  return comparison;
}

Assembly ProgramCheck::finish(const std::vector<Winner> &winners, double seconds) {
  if (!started)
    start();
  const auto begun = Clock::now();
  appealSeconds = 0;
  std::vector<Choice> choices;
  bool isAllDefault = true;
  for (auto [winner, search] : llvm::zip_equal(winners, searches)) {
    choices.push_back({winner.config, winner.codeHash, search->artifactOf(winner.codeHash)});
    isAllDefault &= winner.config == search->defaultLine;
  }
  const Machine &machine = tools.bench.machine();
  const bool isPrepared = prepare();
  if (isPrepared && !program.tasks.empty() && prepared.lock()->changesNothing)
    note(concat(path, ": the program did no work on ",
                subject.samples ? "the sample inputs" : "test data",
                ": it changed no result or argument", noWorkAdvice),
         Note::Level::Warning);
  const Artifact &tuned = assembled.emplace(
      isPrepared ? buildProgram(tools.builders, program, machine.target, choices) : Artifact());
  Assembly assembly{.key = assemblyKey(program, configsOf(choices)),
                    .check = check(tuned, isAllDefault),
                    .asWrittenMicros = asWrittenMicros};
  for (const Winner &winner : winners)
    assembly.configs[winner.taskKey] = winner.config;
  if (assembly.check != Check::Skipped)
    assembly.reference = reference;
  if (assembly.check == Check::Failed || isTimedAsTask())
    return assembly;

  try {
    if (machine.emulated)
      assembly.comparison = estimate(winners);
    else if (isPrepared && allDefault)
      assembly.comparison =
          compare(tuned, isAllDefault,
                  budget ? seconds + appealSeconds - secondsSince(begun)
                         : std::min(seconds, 2 * usualRounds * secondsPerRound()));
  } catch (const VariantFailure &failure) {
    note(concat(path, ": the whole program failed while it was timed: ", failure.what()),
         Note::Level::Error);
    assembly.check = Check::Failed;
  }
  return assembly;
}

/// It loads the program as the check does, calls it once, and then twice for each sample.
double ProgramCheck::secondsToProfile() const {
  constexpr int calls = 7;
  return checkSeconds + (tools.bench.machine().emulated ? 0 : calls * executionSeconds);
}

std::optional<CallProfile> ProgramCheck::profile(CallProfiler &profiler, double seconds) {
  // The driver compiles the probes of a GPU, and each has a warm-up.
  constexpr double forGpuRoofs = 1;
  const Artifact tuned = std::exchange(assembled, std::nullopt).value_or(Artifact());
  const std::shared_ptr<const Expectation> expectation = prepared.lock();
  if (tuned.plan.callSteps().empty() || !expectation || secondsToProfile() > seconds)
    return std::nullopt;
  const bool withRoofs =
      tools.bench.machine().cards.empty() || seconds > secondsToProfile() + forGpuRoofs;
  try {
    return profiler.profile(
        program, tuned, expectation->recipe,
        {{.minSamples = 3, .maxSamples = 15, .seconds = 0.05}, 4 * limit(), withRoofs});
  } catch (const std::runtime_error &failure) {
    note(concat(path, ": no profile was taken: ", failure.what()), Note::Level::Warning);
    return std::nullopt;
  }
}

} // namespace lowtune
