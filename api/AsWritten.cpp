#include "api/AsWritten.h"

#include "core/Call.h"
#include "core/recipe/RecipeTask.h"
#include "measure/Statistics.h"

#include "llvm/ADT/ScopeExit.h"

#include <algorithm>

namespace lowtune {
namespace {

double poolOf(std::optional<Seconds> budget) {
  constexpr double withoutBudget = 30, share = 0.06, ofShortBudget = 0.2;
  return budget ? std::max(share * budget->count(), std::min(1.0, ofShortBudget * budget->count()))
                : withoutBudget;
}

/// The seconds to compile and execute once, on the hopeful side. It only decides what is tried.
double guessSeconds(double operations, std::size_t nests, const std::string &module) {
  constexpr double operationsPerSecond = 2e9, perNest = 0.02, bytesPerSecond = 1e8;
  return operations / operationsPerSecond + perNest * static_cast<double>(nests) +
         static_cast<double>(module.size()) / bytesPerSecond;
}

} // namespace

AsWrittenTimer::AsWrittenTimer(Frontend &frontend, Bench &bench, std::optional<Seconds> budget,
                               std::function<double()> secondsLeft)
    : frontend(frontend), bench(bench), secondsLeft(std::move(secondsLeft)),
      forTasks(poolOf(budget)), forPrograms(forTasks), forOne(std::max(10.0, forTasks / 3)) {}

double AsWrittenTimer::allowance(double pool) const {
  return std::min({pool, forOne, secondsLeft()});
}

PlainTiming AsWrittenTimer::time(double &pool, const std::function<Artifact()> &prepareAndCompile) {
  constexpr double slowSeconds = 0.1;
  PlainTiming timing{.allowedSeconds = allowance(pool)};
  const auto begun = Clock::now();
  const llvm::scope_exit charge([&] { pool -= secondsSince(begun); });
  // Three samples take five executions. What is too slow for that ends after one or two.
  const TimingPolicy policy{
      .minSamples = 3, .hopelessMicros = 1e6 * std::min(slowSeconds, timing.allowedSeconds / 8)};
  try {
    const Deadline deadline(timing.allowedSeconds);
    timing.micros = median(bench.time(prepareAndCompile(), policy, noLimit).samples);
  } catch (const OutOfTime &) {
    frontend.stop();
  } catch (const VariantFailure &failure) {
    note(concat("loops as written could not be timed: ", failure.what()));
  }
  return timing;
}

void AsWrittenTimer::timeTasks(std::vector<Subject> subjects, Database &database, const Run &run) {
  const Target &target = bench.machine().target;
  if (target.isCuda())
    return;
  std::ranges::sort(subjects, {},
                    [](const Subject &s) { return std::tie(s.task->operations, s.task->key); });
  int missing = 0;
  for (const auto [task, evaluator] : subjects) {
    const PlainTiming earlier = database.plainTiming(run, task->key).value_or(PlainTiming());
    if (earlier.micros || (task->recipe && task->recipe->original.empty()))
      continue;
    const double guess =
        guessSeconds(task->operations, 1, task->recipe ? task->recipe->original : task->source);
    if (allowance(forTasks) < std::max(guess, 2 * earlier.allowedSeconds)) {
      ++missing;
      continue;
    }
    try {
      const PlainTiming timing = time(forTasks, [&] {
        evaluator->prepare();
        return frontend.asWritten(*task, target);
      });
      database.addPlainTiming(run, task->key, timing);
      missing += !timing.micros;
    } catch (const ReferenceFailure &) { // NOLINT(bugprone-empty-catch): the search reports it.
    }
  }
  if (missing > 0)
    note(concat(missing, " of ", subjects.size(),
                " tasks have no time as written: there is too little time for their plain loops"));
}

std::optional<double> AsWrittenTimer::timeProgram(const Program &program) {
  const Target &target = bench.machine().target;
  std::size_t nests = 0;
  traverse(program.plan.steps, {.launch = [&](const Launch &) { ++nests; }});
  if (target.isCuda() || program.tasks.empty() || program.tasks.front().recipe ||
      allowance(forPrograms) < guessSeconds(operationsOf(program), nests, program.original))
    return std::nullopt;
  return time(forPrograms, [&] { return frontend.asWritten(program, target); }).micros;
}

} // namespace lowtune
