#include "api/compare/Retime.h"

#include "api/Requests.h"
#include "api/compare/Rebuild.h"
#include "core/Identity.h"
#include "lowtune/Text.h"
#include "measure/Comparison.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune {
namespace {

struct Retimed {
  Retiming retiming;
  std::optional<double> speedup = {};
  std::optional<Interval> speedupInterval = {};
};

template <typename From, typename To>
void copyTimes(const From &from, To &to) {
  to.retiming = from.retiming;
  to.speedup = from.speedup;
  to.speedupInterval = from.speedupInterval;
}

/// One side of a pair, on its way through the rounds.
struct Lane {
  const Side &side;
  Workshop &workshop;
  Contender contender = {};
  std::vector<double> rounds = {};

  void time() {
    constexpr double longMicros = 1e5;
    const bool isLong = !rounds.empty() && rounds.back() > longMicros;
    rounds.push_back(
        median(contender.time(contender.artifact, {.minSamples = isLong ? 1 : 3}).samples));
  }
};

/// Where the machine flips between speeds, the rounds' ratios and the two medians may disagree. The
/// interval then holds both.
Ratio ratioOf(const Lane &one, const Lane &other) {
  Ratio ratio = pairedRatio(one.rounds, other.rounds);
  const double overall = pairedRatio({median(one.rounds)}, {median(other.rounds)}).value;
  ratio.interval = {std::min(ratio.interval.low, overall), std::max(ratio.interval.high, overall)};
  return ratio;
}

class Retimer {
public:
  Retimer(const CompareRequest &request, const Sides &sides)
      : sides(sides), limit(request.failIfSlower.value_or(0)), builders(compileJobs(request.jobs)) {
    const Setup &first = sides.first.run.setup, &second = sides.second.run.setup;
    workshops.emplace_back(first, request, frontend, builders);
    if (first.target != second.target || first.threads != second.threads)
      workshops.emplace_back(second, request, frontend, builders);
  }

  void run(const Pairs &pairs, CompareResult &result) {
    result.first.retimedOn = workshops.front().setup();
    result.second.retimedOn = workshops.back().setup();
    importInputs(pairs);
    for (auto [pair, task] : llvm::zip_equal(pairs.tasks, result.tasks))
      if (pair.isComplete())
        copyTimes(race(pair, "task " + shortKey(task.either().taskKey)), task);
    for (auto [pair, program] : llvm::zip_equal(pairs.programs, result.programs)) {
      if (!pair.isComplete() || pair.first->hasFailed() || pair.second->hasFailed())
        continue;
      if (const ComparedTask *task = loneTaskOf(pair, result))
        copyTimes(*task, program);
      else
        copyTimes(race(pair, pair.second->source.label()), program);
    }
  }

private:
  /// Before anything is timed, so that a missing input costs no wait.
  void importInputs(const Pairs &pairs) {
    for (const Pair<TaskEntry> &pair : pairs.tasks) {
      if (!pair.isComplete())
        continue;
      importOneWith(pair.first->winner.taskKey, sides.first, workshops.front());
      importOneWith(pair.second->winner.taskKey, sides.second, workshops.back());
    }
    for (const Pair<ProgramEntry> &pair : pairs.programs) {
      if (!pair.isComplete())
        continue;
      workshops.front().import(sides.first, *pair.first);
      workshops.back().import(sides.second, *pair.second);
    }
  }

  static void importOneWith(const std::string &key, const Side &side, Workshop &workshop) {
    workshop.import(side, *llvm::find_if(side.programs, [&](const ProgramEntry &program) {
                      return program.launches.contains(key);
                    }));
  }

  static const ComparedTask *loneTaskOf(const Pair<ProgramEntry> &pair,
                                        const CompareResult &result) {
    const auto found = llvm::find_if(result.tasks, [&](const ComparedTask &task) {
      return task.first && task.first->taskKey == pair.first->loneTask && task.second &&
             task.second->taskKey == pair.second->loneTask;
    });
    return found == result.tasks.end() ? nullptr : &*found;
  }

  /// Whether more rounds are unlikely to change on which side of the limit the second lies.
  /// A loss needs more of them, since any one of many pairs may fail a build.
  bool isSettled(const Lane &first, const Lane &second) const {
    const Interval loss = ratioOf(second, first).interval;
    return loss.high < 1 + limit ||
           (loss.low > 1 + limit && std::ssize(first.rounds) >= 2 * usualRounds);
  }

  template <typename Entry>
  Retimed race(const Pair<Entry> &pair, const std::string &name) {
    Lane first{sides.first, workshops.front()}, second{sides.second, workshops.back()};
    auto failed = [&](const std::string &why) {
      return Retimed{{.problem = concat("in ", active->side.name, ", ", why)}};
    };
    try {
      first.contender = enter(first).workshop.build(first.side, *pair.first);
      second.contender = enter(second).workshop.build(second.side, *pair.second);
      if (workshops.size() == 1 &&
          codeHash(first.contender.artifact) == codeHash(second.contender.artifact))
        return {{.hasSameCode = true}, 1};
      note(name + ": checking both sides and timing them in turns");
      for (Lane *lane : {&first, &second})
        enter(*lane).contender.check(lane->contender.artifact);
      return takeTurns(first, second);
    } catch (const VariantFailure &failure) {
      Retimed retimed =
          failed(concat("it failed with ", nameOf(failure.kind), ": ", failure.what()));
      retimed.retiming.secondIsWrong = active == &second;
      return retimed;
    } catch (const std::runtime_error &error) {
      return failed(error.what());
    }
  }

  Retimed takeTurns(Lane &first, Lane &second) {
    constexpr int mostRounds = 40;
    constexpr double mostSecondsForOnePair = 60;
    const bool isEstimated = sides.first.run.setup.estimated;
    const auto begun = Clock::now();
    for (int round = 1; round <= (isEstimated ? 1 : mostRounds); ++round) {
      // Neither always follows the other.
      enter(round % 2 ? first : second).time();
      enter(round % 2 ? second : first).time();
      if (round >= usualRounds &&
          (isSettled(first, second) || secondsSince(begun) > mostSecondsForOnePair))
        break;
    }
    const Ratio speedup = ratioOf(first, second);
    return {{.rounds = static_cast<int>(first.rounds.size()),
             .firstMicros = median(first.rounds),
             .secondMicros = median(second.rounds)},
            speedup.value,
            isEstimated ? std::nullopt : std::optional(speedup.interval)};
  }

  Lane &enter(Lane &lane) { return *(active = &lane); }

  const Sides &sides;
  double limit;
  Frontend frontend;
  Builders builders;
  std::deque<Workshop> workshops; ///< The first's, and the second's if its machine is another.
  Lane *active = nullptr;         ///< To which a failure belongs.
};

} // namespace

void retime(const CompareRequest &request, const Sides &sides, const Pairs &pairs,
            CompareResult &result) {
  Retimer(request, sides).run(pairs, result);
}

} // namespace lowtune
