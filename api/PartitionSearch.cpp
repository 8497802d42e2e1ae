#include "api/PartitionSearch.h"

#include "api/PartitionContests.h"
#include "api/Partitions.h"
#include "api/Requests.h"
#include "api/SharedConstants.h"
#include "core/AlternativeSpace.h"
#include "db/Partitions.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

/// Of --time, for the contests of all programs; and how much more they may take to reach a verdict.
constexpr double share = 0.1, overdraft = 0.08;
/// For one contest, without --time.
constexpr double usualSeconds = 10;

/// The line with each setting that the limits rule out replaced by the nearest that they allow.
std::string confined(const std::string &line, const Space &allowed) {
  const std::string whole = alternativeSpace().print(parseAlternativeConfig(line));
  std::vector<llvm::StringRef> kept;
  for (const llvm::StringRef setting : llvm::split(whole, ','))
    if (tryParse(allowed, setting.str()))
      kept.push_back(setting);
  return allowed.print(allowed.parse(llvm::join(kept, ",")));
}

/// The position of the first knob in which two lines differ.
std::ptrdiff_t knobBetween(const std::string &one, const std::string &other) {
  const std::vector<int> a = parseAlternativeConfig(one).choices,
                         b = parseAlternativeConfig(other).choices;
  return std::ranges::mismatch(a, b).in1 - a.begin();
}

/// The way of one program through the knobs.
class Descent {
public:
  /// `seconds` are absent without --time.
  Descent(const PartitionSearch &search, Suite::Member &member, const Database &database,
          const Space &allowed, std::optional<double> seconds)
      : search(search), member(member), database(database), allowed(allowed), seconds(seconds),
        earlier(database.contests(search.setup, member.key)),
        contests(member.source.label(), member.program, search.frontend, search.builders,
                 search.bench, search.request.search.seed, member.samples) {}

  /// Gives the victor, unless that is the member's own program.
  std::optional<Program> run() && {
    try {
      while (const std::optional<std::string> line = nextChallenger())
        challenge(*line);
    } catch (const OutOfTime &) {
      search.builders.start({});
      search.frontend.stop();
      giveUp("--time is too short");
    } catch (const VariantFailure &failure) {
      giveUp(failure.what());
    }
    return std::move(victor);
  }

private:
  const Program &incumbent() const { return victor ? *victor : member.program; }
  Precision precision() const { return search.request.precision; }
  double secondsLeft() const { return seconds ? *seconds - secondsSince(begun) : noLimit.count(); }

  void giveUp(const std::string &reason) const {
    note(concat(member.source.label(), ": it takes ", incumbent().partition,
                ", and not all of its alternatives were timed: ", reason));
  }

  std::vector<std::string> challengers() const {
    std::vector<std::string> lines = incumbent().otherPartitions;
    std::erase_if(lines, [&](const std::string &line) {
      return knobBetween(line, incumbent().partition) < knob ||
             llvm::is_contained(met, parseAlternatives(line)) ||
             !areSameAlternatives(line, confined(line, allowed));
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
    return std::optional<Deadline>(std::in_place, secondsLeft() + *seconds * overdraft / share);
  }

  /// Throws VariantFailure, since without it there is nothing to compare with.
  void prepareIncumbent(const Configs &winners) {
    constexpr double secondsToCompile = 0.1;
    if (secondsToCompile * static_cast<double>(incumbent().tasks.size()) / search.builders.jobs() >
        secondsLeft() / 2)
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
    if (hasLostBefore(line, isChallengerTuned))
      return;
    shareConstants(challenger.plan);
    if (!incumbentCode)
      prepareIncumbent(contest.winners);
    else if (secondsLeft() < 0)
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
    contests.check(code);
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
  const Space &allowed;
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
                const Space &allowed) {
  const Precision precision = search.request.precision;
  Program &program = member.program;
  const std::string surveyed = program.partition;
  program = storedPartition(search.frontend, std::move(program), precision, database,
                            [&] { return wantedFor(search.setup); });
  if (const std::string line = confined(program.partition, allowed);
      !areSameAlternatives(line, program.partition))
    program = search.frontend.repartition(program, precision, line);
  if (program.partition != surveyed)
    surveyPartitions(search.frontend, program, precision);
}

} // namespace

void PartitionSearch::choose(std::span<Suite::Member> members,
                             std::span<const KnobLimit> limits) const {
  std::vector<Suite::Member *> open;
  for (Suite::Member &member : members) {
    if (hasRecipe(member.source))
      continue;
    member.key = surveyPartitions(frontend, member.program, request.precision);
    if (member.source.alternatives.empty() && !member.program.otherPartitions.empty())
      open.push_back(&member);
  }
  if (open.empty())
    return;
  const Database database(request.db, Database::Access::Read);
  const Space allowed = narrow(alternativeSpace(), limits).value();
  const auto begun = Clock::now();
  for (const auto [position, member] : llvm::enumerate(open)) {
    takeStored(*this, *member, database, allowed);
    // Shards do not talk to each other, and their measurements might disagree.
    if (!explores || request.shard)
      continue;
    std::optional<double> seconds;
    if (const std::optional<Seconds> time = request.search.time)
      seconds = (share * time->count() - secondsSince(begun)) /
                static_cast<double>(open.size() - position);
    if (std::optional<Program> victor = Descent(*this, *member, database, allowed, seconds).run())
      member->program = std::move(*victor);
  }
}

} // namespace lowtune
