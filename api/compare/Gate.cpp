#include "api/compare/Gate.h"

#include "core/Call.h"
#include "db/Ties.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"

#include <iomanip>

namespace lowtune {
namespace {

using Cause = Regression::Cause;
using Finding = std::optional<Regression>;

/// How far a time with no interval is taken to be off. Two such times differ beyond noise from 15%.
constexpr double assumedNoise = 0.07;

Finding found(Cause cause, std::string message) {
  return Regression{.cause = cause, .message = std::move(message)};
}

std::string percent(double fraction) {
  return concat(std::fixed, std::setprecision(1), 100 * fraction, "%");
}

/// A disturbance only ever adds time, so one slow round of the first does not excuse the second.
bool isBeyondNoise(const Reading &first, const Reading &second, double drift) {
  const double usual = first.micros * (1 + assumedNoise);
  const double most = first.interval ? std::min(first.interval->high, usual) : usual;
  const double least = second.interval ? second.interval->low : second.micros * (1 - assumedNoise);
  return least / drift > most;
}

class Gate {
public:
  Gate(const Sides &sides, const Pairs &pairs, const CompareResult &result, double limit)
      : sides(sides), pairs(pairs), result(result), limit(limit) {}

  std::vector<Regression> regressions() const {
    std::vector<Regression> all;
    for (auto [p, pair, compared] : llvm::enumerate(pairs.programs, result.programs))
      if (const Finding finding = judge(pair, compared))
        all.emplace_back(*finding).program = p;
    std::size_t replaced = 0;
    for (auto [t, pair, compared] : llvm::enumerate(pairs.tasks, result.tasks)) {
      if (!pair.second && isReplaced(pair.first->winner.taskKey))
        ++replaced;
      else if (const Finding finding = judge(pair, compared))
        all.emplace_back(*finding).task = t;
    }
    if (replaced > 0)
      note(concat("the programs of ", sides.second.name, " no longer have ", replaced,
                  " of the tasks of ", sides.first.name, "; their whole times decide"));
    if (!result.hasPairs())
      all.push_back({.cause = Cause::NotCompared,
                     .message = "no task or program that matches has a time on both sides"});
    else if (hasOnlySharedTimes())
      note(concat(sides.second.name, " has no timing of its own, only those of ", sides.first.name),
           Note::Level::Warning);
    return all;
  }

private:
  bool isEstimated() const { return sides.first.run.setup.estimated; }

  bool hasOnlySharedTimes() const {
    auto isShared = [](const auto &pair) { return pair.outcome == ComparedTask::Outcome::Shared; };
    return !isEstimated() && llvm::all_of(result.tasks, isShared) &&
           llvm::all_of(result.programs, isShared);
  }

  /// A loss of exactly the limit passes, however it is rounded.
  bool exceedsLimit(double factor) const { return factor > 1 + limit + 1e-9; }

  std::string loss(const std::string &name, double factor, double first, double second) const {
    return concat(name, " is ", percent(factor - 1), " slower", isEstimated() ? " by estimate" : "",
                  " (", formatMicros(first), ", then ", formatMicros(second), ")");
  }

  Finding slower(const std::string &text, const char *remark = "") const {
    return found(Cause::Slower, concat(text, ", and the limit is ", 100 * limit, "%", remark));
  }

  /// How much slower the machine was for the second, as far as the same default code shows it.
  double driftBetween(const Reading &first, const Reading &second) const {
    if (sides.first.run.setup != sides.second.run.setup ||
        first.defaultCode != second.defaultCode || !(first.defaultMicros > 0) ||
        !second.defaultMicros)
      return 1;
    return std::max(1.0, *second.defaultMicros / *first.defaultMicros);
  }

  Finding judgeStored(const std::string &name, const Reading &first, const Reading &second) const {
    const double factor = second.micros / first.micros;
    if (!exceedsLimit(factor))
      return std::nullopt;
    const std::string text = loss(name, factor, first.micros, second.micros);
    if (isEstimated())
      return slower(text);
    const double drift = driftBetween(first, second);
    if (exceedsLimit(factor / drift) && isBeyondNoise(first, second, drift))
      return slower(text, first.code == second.code ? "; its code is the same" : "");
    note(concat(text, ", which passes since ",
                isBeyondNoise(first, second, 1)
                    ? concat("the unchanged default code is ", percent(drift - 1), " slower too")
                    : "that may be noise",
                "; --retime can settle it"),
         Note::Level::Warning);
    return std::nullopt;
  }

  template <typename Compared>
  Finding judgeRetimed(const std::string &name, const Compared &compared) const {
    const Retiming &retiming = *compared.retiming;
    if (!retiming.problem.empty())
      return found(retiming.secondIsWrong ? Cause::FailedCheck : Cause::NotCompared,
                   concat(name, " could not be timed again: ", retiming.problem));
    if (retiming.hasSameCode)
      return std::nullopt;
    const double factor =
        std::min(1 / *compared.speedup, *retiming.secondMicros / *retiming.firstMicros);
    if (!exceedsLimit(factor) || (!isEstimated() && factor <= negligibleRatio))
      return std::nullopt;
    const std::string text = loss(name, factor, *retiming.firstMicros, *retiming.secondMicros);
    if (compared.outcome == ComparedTask::Outcome::Slower)
      return slower(text);
    note(concat(text, ", which passes since ", retiming.rounds,
                " rounds do not agree on it; the machine is too noisy"),
         Note::Level::Warning);
    return std::nullopt;
  }

  /// Whether the task is gone because the programs that had it have changed.
  bool isReplaced(const std::string &key) const {
    return !pairs.programs.empty() &&
           llvm::all_of(pairs.programs, [&](const Pair<ProgramEntry> &pair) {
             return !pair.first || !pair.first->launches.contains(key) ||
                    (pair.second && !pair.second->launches.contains(key));
           });
  }

  Finding judge(const Pair<TaskEntry> &pair, const ComparedTask &compared) const {
    const Winner &winner = compared.either();
    const std::string name =
        concat("task ", shortKey(winner.taskKey), " (", titleOf(winner.computation), ")");
    if (!pair.first)
      return std::nullopt;
    if (!pair.second)
      return found(Cause::Missing, concat(name, " has no winner in ", sides.second.name));
    return compared.retiming ? judgeRetimed(name, compared)
                             : judgeStored(name, pair.first->reading, pair.second->reading);
  }

  Finding judgeUntimed(const std::string &name, const Pair<ProgramEntry> &pair) const {
    const auto &[first, second] = pair;
    const std::string why =
        first->reading && second->reading
            ? concat("was timed by ", first->reading->timer, " and then by ",
                     second->reading->timer)
            : "has no time as a whole in " + (first->reading ? sides.second : sides.first).name;
    if (first->launches != second->launches)
      return found(Cause::NotCompared,
                   concat(name, " has changed, and ", why, "; --retime can time both"));
    note(concat(name, " ", why, ", so only its tasks are compared"), Note::Level::Warning);
    return std::nullopt;
  }

  Finding judge(const Pair<ProgramEntry> &pair, const ComparedProgram &compared) const {
    const auto &[first, second] = pair;
    const Source &source = (second ? second : first)->source;
    const std::string name = concat("program ", source.function, " of ", source.label());
    if (!second)
      return found(Cause::Missing, concat(name, " is not in ", sides.second.name));
    if (second->hasFailed())
      return found(Cause::FailedCheck, concat(name, " failed its check in ", sides.second.name));
    if (!first)
      return std::nullopt;
    if (first->hasFailed()) {
      note(concat(name, " failed its check in ", sides.first.name, ", so it has no time to beat"),
           Note::Level::Warning);
      return std::nullopt;
    }
    if (compared.retiming)
      return judgeRetimed(name, compared);
    return compared.speedup ? judgeStored(name, *first->reading, *second->reading)
                            : judgeUntimed(name, pair);
  }

  const Sides &sides;
  const Pairs &pairs;
  const CompareResult &result;
  double limit;
};

} // namespace

std::vector<Regression> findRegressions(const Sides &sides, const Pairs &pairs,
                                        const CompareResult &result, double limit) {
  return Gate(sides, pairs, result, limit).regressions();
}

} // namespace lowtune
