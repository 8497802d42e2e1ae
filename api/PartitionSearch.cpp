#include "api/PartitionSearch.h"

#include "api/PartitionContests.h"
#include "api/PartitionLimits.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/SharedConstants.h"
#include "core/AlternativeSpace.h"
#include "db/Partitions.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace lowtune {
namespace {

/// Of --time, for the contests of all programs; and how much more they may take to reach a verdict.
constexpr double share = 0.1, overdraft = 0.08;
/// That, where a program of few tasks has loops to own. No choice within a task matters as much.
constexpr double overdraftForLoops = 0.35;
/// For one contest, without --time.
constexpr double usualSeconds = 10;

/// The position of the first knob in which two lines differ.
std::ptrdiff_t knobBetween(const std::string &one, const std::string &other) {
  const std::vector<int> a = parseAlternativeConfig(one).choices,
                         b = parseAlternativeConfig(other).choices;
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

double overdraftOf(const Program &program) {
  constexpr std::size_t fewTasks = 12;
  const OwnedLoops own = parseAlternatives(program.partition).ownLoops;
  const bool hasLoopsToOwn = llvm::any_of(program.otherPartitions, [&](const std::string &line) {
    return parseAlternatives(line).ownLoops != own;
  });
  return hasLoopsToOwn && program.tasks.size() <= fewTasks ? overdraftForLoops : overdraft;
}

/// The way of one program through the knobs.
class Descent {
public:
  /// `seconds` are absent without --time.
  Descent(const PartitionSearch &search, Suite::Member &member, const Database &database,
          const PartitionLimits &limits, std::optional<double> seconds)
      : search(search), member(member), database(database), limits(limits), seconds(seconds),
        earlier(database.contests(search.setup, member.key)),
        contests(member.source.label(), member.program, search.frontend, search.builders,
                 search.bench, search.request.search.seed, member.samples) {}

  /// Gives the victor, unless that is the member's own program.
  std::optional<Program> run() && {
    attempt([&] {
      while (const std::optional<std::string> line = nextChallenger())
        challenge(*line);
    });
    return std::move(victor);
  }

  /// In place of `run`. Says whether the program as written has won.
  bool challengeAsWritten() && {
    attempt([&] { challenge(asWrittenLine); });
    return victor.has_value();
  }

private:
  void attempt(llvm::function_ref<void()> contest) {
    try {
      contest();
    } catch (const OutOfTime &) {
      search.builders.start({});
      search.frontend.stop();
      giveUp("--time is too short");
    } catch (const VariantFailure &failure) {
      giveUp(failure.what());
    }
  }

  const Program &incumbent() const { return victor ? *victor : member.program; }
  Precision precision() const { return search.request.precision; }
  double secondsLeft() const { return seconds ? *seconds - secondsSince(begun) : noLimit.count(); }
  double overdraftSeconds() const {
    return seconds ? *seconds * overdraftOf(member.program) / share : 0;
  }
  /// What a contest may start on. Only a loop program's start on the overdraft.
  double secondsToStart() const {
    return secondsLeft() + (overdraftOf(member.program) > overdraft ? overdraftSeconds() / 2 : 0);
  }

  void giveUp(const std::string &reason) const {
    const std::string &line = incumbent().partition;
    note(concat(member.source.label(), ": it takes ", line.empty() ? "as_written=no" : line,
                ", and not all of its alternatives were timed: ", reason));
  }

  std::vector<std::string> challengers() const {
    std::vector<std::string> lines = incumbent().otherPartitions;
    std::erase_if(lines, [&](const std::string &line) {
      return knobBetween(line, incumbent().partition) < knob ||
             llvm::is_contained(met, parseAlternatives(line)) || !limits.allows(line);
    });
    return lines;
  }

  std::optional<std::string> nextChallenger() {
    const std::vector<std::string> lines = challengers();
    if (lines.empty())
      return std::nullopt;
    knob = knobBetween(lines.front(), incumbent().partition);
    met.push_back(parseAlternatives(lines.front()));
    return lines.front();
  }

  /// Adds its winners to the contest, and says whether each task has one.
  bool addWinners(const Program &program, Contest &contest) const {
    bool isTuned = true;
    for (const Task &task : program.tasks) {
      const std::optional<Winner> winner = database.winner({.setup = search.setup}, task.key);
      if (winner)
        contest.winners[task.key] = winner->config;
      isTuned &= winner.has_value();
    }
    return isTuned;
  }

  /// Only tuning it since then earns a loser another contest.
  bool hasLostBefore(const std::string &line, bool isTuned) const {
    return llvm::any_of(earlier, [&](const Contest &contest) {
      return contest.taskKey.empty() && (contest.isLoserTuned || !isTuned) &&
             areSameAlternatives(contest.loser().config, line) &&
             areSameAlternatives(contest.victor().config, incumbent().partition);
    });
  }

  std::optional<Deadline> deadline() const {
    if (!seconds)
      return std::nullopt;
    return std::optional<Deadline>(std::in_place, secondsLeft() + overdraftSeconds());
  }

  /// Throws VariantFailure, since without it there is nothing to compare with.
  void prepareIncumbent(const Configs &winners) {
    constexpr double secondsToCompile = 0.1;
    if (secondsToCompile * static_cast<double>(incumbent().tasks.size()) / search.builders.jobs() >
        secondsToStart() / 2)
      throw OutOfTime();
    shareConstants(member.program.plan);
    {
      const std::optional<Deadline> limit = deadline();
      incumbentCode = contests.build(incumbent(), winners);
    }
    contests.prepare(*incumbentCode);
    const std::optional<Deadline> limit = deadline();
    contests.check(*incumbentCode);
  }

  void challenge(const std::string &line) {
    Program challenger = search.frontend.repartition(incumbent(), precision(), line);
    Contest contest{.incumbent = {incumbent().partition}, .challenger = {line}};
    const bool isIncumbentTuned = addWinners(incumbent(), contest);
    const bool isChallengerTuned = addWinners(challenger, contest);
    if (hasLostBefore(line, isChallengerTuned) ||
        !limits.fitOf(challenger).isNoWorseThan(limits.fitOf(incumbent())))
      return;
    shareConstants(challenger.plan);
    if (!incumbentCode)
      prepareIncumbent(contest.winners);
    else if (secondsToStart() < 0)
      throw OutOfTime();
    std::optional<Artifact> code = hold(contest, challenger);
    contest.isLoserTuned = contest.isWon() ? isIncumbentTuned : isChallengerTuned;
    member.contests.push_back(contest);
    if (!contest.isWon())
      return;
    met.push_back(parseAlternatives(incumbent().partition));
    surveyPartitions(search.frontend, challenger, precision());
    victor = std::move(challenger);
    incumbentCode = std::move(code);
  }

  /// Gives the challenger's code; nothing where that has failed.
  std::optional<Artifact> hold(Contest &contest, const Program &challenger) try {
    const std::optional<Deadline> limit = deadline();
    Artifact code = contests.build(challenger, contest.winners);
    contest.codeHash = codeHashOfBoth(*incumbentCode, code);
    contests.check(code, /*isPatient=*/!seconds);
    const auto remaining = static_cast<double>(challengers().size() + 1);
    contests.time(contest, *incumbentCode, code,
                  seconds ? secondsLeft() / remaining : usualSeconds);
    return code;
  } catch (const VariantFailure &failure) {
    contest.failure = failure.what();
    note(concat(member.source.label(), " does not take ",
                changedKnobs(contest.challenger.config, contest.incumbent.config), ": ",
                failure.what()),
         failure.kind == FailureKind::Illegal ? Note::Level::Info : Note::Level::Warning);
    return std::nullopt;
  }

  const PartitionSearch &search;
  Suite::Member &member;
  const Database &database;
  const PartitionLimits &limits;
  const std::optional<double> seconds;
  const Clock::time_point begun = Clock::now();
  const std::vector<Contest> earlier;
  PartitionContests contests;
  std::optional<Program> victor;
  std::optional<Artifact> incumbentCode;
  std::ptrdiff_t knob = 0; ///< Those before it are settled.
  std::vector<Alternatives> met;
};

/// Gives the member the partition that applies today, as far as the limits allow it.
void takeStored(const PartitionSearch &search, Suite::Member &member, const Database &database,
                const PartitionLimits &limits) {
  const Precision precision = search.request.precision;
  Program &program = member.program;
  const std::string surveyed = program.partition;
  program = storedPartition(
      search.frontend, std::move(program), precision, database,
      [&] { return wantedFor(search.setup); }, AsWrittenChoice::PassedOver);
  if (!limits.allows(program.partition))
    program = search.frontend.repartition(program, precision, limits.confined(program.partition));
  if (program.partition != surveyed)
    surveyPartitions(search.frontend, program, precision);
}

/// Moves the member to a partition one knob away, if that has a setting which is asked for and not
/// yet `met`, or if only there the limits leave each task a config.
void meetLimits(const PartitionSearch &search, Suite::Member &member, const PartitionLimits &limits,
                PartitionLimits::Settings &met) {
  const Precision precision = search.request.precision;
  const PartitionLimits::Fit own = limits.fitOf(member.program);
  if (own.isLegal && met == limits.asked())
    return;
  for (const std::string &line : member.program.otherPartitions) {
    if (!limits.allows(line))
      continue;
    Program other = search.frontend.repartition(member.program, precision, line);
    PartitionLimits::Fit fit = limits.fitOf(other);
    if (!fit.isNoWorseThan(own) ||
        (fit.isLegal == own.isLegal && std::ranges::includes(met, fit.met)))
      continue;
    note(concat(member.source.label(), ": the knobs given are those of its tasks under ", line));
    met.merge(fit.met);
    surveyPartitions(search.frontend, other, precision);
    member.program = std::move(other);
    return;
  }
}

/// Gives the open members the partitions that their contests start from.
void takeFirst(const PartitionSearch &search, std::span<const Suite::Member> all,
               std::span<Suite::Member *const> open, const Database &database,
               const PartitionLimits &limits) {
  for (Suite::Member *member : open)
    takeStored(search, *member, database, limits);
  PartitionLimits::Settings met;
  for (const Suite::Member &member : all)
    met.merge(limits.fitOf(member.program).met);
  for (Suite::Member *member : open)
    meetLimits(search, *member, limits, met);
}

} // namespace

void PartitionSearch::choose(std::span<Suite::Member> members) const {
  const PartitionLimits limits(request.search.knobs, bench.machine().target);
  std::vector<Suite::Member *> open;
  for (Suite::Member &member : members) {
    if (hasRecipe(member.source))
      continue;
    member.key = surveyPartitions(frontend, member.program, request.precision);
    if (member.source.alternatives.empty() &&
        (!member.program.otherPartitions.empty() || !limits.allows(member.program.partition)))
      open.push_back(&member);
  }
  const auto begun = Clock::now();
  std::optional<Database> database;
  if (!open.empty())
    takeFirst(*this, members, open, database.emplace(request.db, Database::Access::Read), limits);
  limits.check(llvm::map_to_vector(members, [](const Suite::Member &m) { return &m.program; }));
  // Shards do not talk to each other, and their measurements might disagree.
  if (!database || !explores || request.shard)
    return;
  for (const auto [position, member] : llvm::enumerate(open)) {
    std::optional<double> seconds;
    if (const std::optional<Seconds> time = request.search.time)
      seconds = (share * time->count() - secondsSince(begun)) /
                static_cast<double>(open.size() - position);
    if (std::optional<Program> victor = Descent(*this, *member, *database, limits, seconds).run())
      member->program = std::move(*victor);
  }
}

bool PartitionSearch::mayTakeAsWritten(const Suite::Member &member) const {
  const Target &target = bench.machine().target;
  if (!explores || request.shard || target.isCuda() || hasRecipe(member.source) ||
      !member.source.alternatives.empty() || member.program.tasks.empty() ||
      parseAlternatives(member.program.partition).asWritten)
    return false;
  const PartitionLimits limits(request.search.knobs, target);
  return limits.asked().empty() && parseAlternatives(limits.confined(asWrittenLine)).asWritten;
}

bool PartitionSearch::losesToAsWritten(Suite::Member &member, const Database &database,
                                       bool isClose, std::optional<double> seconds) const {
  const bool isStored =
      llvm::any_of(database.partitions(member.key), [&](const StoredPartition &p) {
        return p.setup == setup && parseAlternatives(p.alternatives).asWritten;
      });
  // A first trial is no search, and the loops as written would meet only default configs.
  if (!isStored && (!isClose || request.search.trials == 1))
    return false;
  const PartitionLimits none({}, bench.machine().target);
  return Descent(*this, member, database, none, seconds).challengeAsWritten();
}

} // namespace lowtune
