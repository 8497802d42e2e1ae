#include "lowtune/Compare.h"

#include "api/Requests.h"
#include "api/compare/Differences.h"
#include "api/compare/Gate.h"
#include "api/compare/Retime.h"
#include "lowtune/Text.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <cmath>

namespace lowtune {
namespace {

using Outcome = ComparedTask::Outcome;

/// An estimate does not vary, and neither does code beside itself, so these need no interval.
template <typename Compared>
Outcome outcomeOf(const Compared &compared, bool isExact) {
  std::optional<Interval> range = compared.speedupInterval;
  if (isExact)
    range = Interval{compared.speedup.value_or(1), compared.speedup.value_or(1)};
  if (!range)
    return Outcome::Unknown;
  return range->low > 1 ? Outcome::Faster : (range->high < 1 ? Outcome::Slower : Outcome::Tie);
}

template <typename Compared>
void judgeStored(Compared &compared, const Reading &first, const Reading &second,
                 const Sides &sides) {
  const Setup &setup = sides.first.run.setup;
  if (second.micros != 0)
    compared.speedup = first.micros / second.micros;
  // A run that adds nothing to a task ends with the timing of an earlier one.
  if (setup == sides.second.run.setup && first.code == second.code &&
      first.micros == second.micros) {
    compared.outcome = Outcome::Shared;
    return;
  }
  // The runs did not take turns, so nothing cancels: this spans both intervals.
  if (compared.speedup && first.interval && second.interval && second.interval->low != 0)
    compared.speedupInterval = {first.interval->low / second.interval->high,
                                first.interval->high / second.interval->low};
  compared.outcome = outcomeOf(compared, setup.estimated);
}

template <typename Compared>
void judgeRetimed(std::vector<Compared> &all, bool isEstimated) {
  for (Compared &compared : all)
    if (compared.retiming)
      compared.outcome =
          outcomeOf(compared, compared.speedup && (isEstimated || compared.retiming->hasSameCode));
}

ComparedTask comparedOf(const Pair<TaskEntry> &pair, const Sides &sides) {
  ComparedTask task;
  if (pair.first)
    task.first = pair.first->winner;
  if (pair.second)
    task.second = pair.second->winner;
  if (pair.isComplete())
    judgeStored(task, pair.first->reading, pair.second->reading, sides);
  else
    task.outcome = pair.first ? Outcome::OnlyFirst : Outcome::OnlySecond;
  return task;
}

std::optional<ProgramStanding> standingOf(const ProgramEntry *entry) {
  if (!entry)
    return std::nullopt;
  ProgramStanding standing{entry->source, entry->precision, entry->run};
  standing.source.recipeContents.reset();
  if (entry->assembly)
    standing.check = entry->assembly->check;
  if (entry->reading) {
    standing.micros = entry->reading->micros;
    standing.interval = entry->reading->interval;
    standing.timer = entry->reading->timer;
  }
  return standing;
}

ComparedProgram comparedOf(const Pair<ProgramEntry> &pair, const Sides &sides) {
  ComparedProgram program{standingOf(pair.first), standingOf(pair.second)};
  if (!pair.isComplete()) {
    program.outcome = pair.first ? Outcome::OnlyFirst : Outcome::OnlySecond;
    return program;
  }
  const std::optional<Reading> &first = pair.first->reading, &second = pair.second->reading;
  // On one GPU, a lone launch and a graph of several are timed in ways that do not compare.
  if (first && second &&
      (first->timer == second->timer ||
       sides.first.run.setup.timer != sides.second.run.setup.timer))
    judgeStored(program, *first, *second, sides);
  return program;
}

void warnOfOtherMachine(const Sides &sides, const CompareResult &result) {
  const Setup first = result.first.retimedOn.value_or(result.first.setup);
  const Setup second = result.second.retimedOn.value_or(result.second.setup);
  auto warn = [&](const char *what, const auto &one, const auto &other) {
    if (one != other)
      note(concat("the ", what, " differs, which may account for any change in time: ", one, " in ",
                  sides.first.name, ", and ", other, " in ", sides.second.name),
           Note::Level::Warning);
  };
  warn("target", first.target, second.target);
  warn("device", first.device, second.device);
  warn("thread count", first.threads, second.threads);
  warn("timer", first.timer, second.timer);
}

} // namespace

double parsePercentage(const std::string &text) {
  llvm::StringRef digits = llvm::StringRef(text).trim();
  const bool hasSign = digits.consume_back("%");
  digits = digits.rtrim();
  double number = 0;
  if (digits.find_first_not_of("0123456789.") != llvm::StringRef::npos ||
      digits.find_first_not_of('.') == llvm::StringRef::npos || digits.getAsDouble(number))
    throw InputError(concat("'", text, "' is not a percentage of 0 or more; write it as 5%"));
  if (!hasSign && number != 0)
    throw InputError(concat("'", text, "' could mean ", number, "% or ", 100 * number,
                            "%; write it with its % sign"));
  return number / 100;
}

const char *nameOf(Regression::Cause cause) {
  constexpr std::array names{"slower", "failed_check", "missing", "not_compared"};
  return names[static_cast<int>(cause)];
}

bool CompareResult::hasPairs() const {
  return llvm::any_of(tasks, [](const ComparedTask &task) { return task.first && task.second; }) ||
         llvm::any_of(programs, [](const ComparedProgram &pair) { return pair.speedup; });
}

bool CompareResult::hasFailed() const {
  auto hasProblem = [](const auto &pair) {
    return pair.retiming && !pair.retiming->problem.empty();
  };
  return !regressions.empty() || !hasPairs() || llvm::any_of(tasks, hasProblem) ||
         llvm::any_of(programs, hasProblem);
}

CompareResult compare(const CompareRequest &request, const Control &control) {
  const ApiCall call(control);
  const std::optional<double> limit = request.failIfSlower;
  if (limit && (!std::isfinite(*limit) || *limit < 0))
    throw InputError(concat("--fail-if-slower is ", 100 * *limit, "%; it takes 0% or more"));
  const Sides sides = readSides(request);
  const RunRecord &first = sides.first.run, &second = sides.second.run;
  Pairs pairs{.tasks = pairTasks(sides)};
  if (request.task.empty())
    pairs.programs = pairPrograms(sides);

  CompareResult result{.first = {first.id, first.startedAt, first.setup},
                       .second = {second.id, second.startedAt, second.setup},
                       .differences = differencesOf(first, second)};
  for (const Pair<TaskEntry> &pair : pairs.tasks)
    result.tasks.push_back(comparedOf(pair, sides));
  for (const Pair<ProgramEntry> &pair : pairs.programs)
    result.programs.push_back(comparedOf(pair, sides));
  if (request.retime) {
    retime(request, sides, pairs, result);
    judgeRetimed(result.tasks, first.setup.estimated);
    judgeRetimed(result.programs, first.setup.estimated);
  }
  warnOfOtherMachine(sides, result);
  if (limit)
    result.regressions = findRegressions(sides, pairs, result, *limit);
  return result;
}

} // namespace lowtune
