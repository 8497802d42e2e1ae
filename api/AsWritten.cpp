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

Artifact AsWrittenTimer::codeOf(TaskSearch &search) {
  if (search.plainLine.empty())
    return frontend.asWritten(search.task, bench.machine().target);
  const Build &build = search.plainBuild();
  if (build.failure)
    throw VariantFailure(*build.failure);
  return *build.artifact;
}

void AsWrittenTimer::timeTasks(std::vector<TaskSearch *> searches, Database &database,
                               const Run &run) {
  if (bench.machine().target.isCuda())
    return;
  std::ranges::sort(searches, {},
                    [](const TaskSearch *s) { return std::tie(s->task.operations, s->task.key); });
  int missing = 0;
  for (TaskSearch *search : searches) {
    const Task *task = &search->task;
    const PlainTiming earlier = database.plainTiming(run, task->key).value_or(PlainTiming());
    if (earlier.micros || (task->recipe && task->recipe->original.empty()))
      continue;
    if (const Trial *base = search->defaultTrial();
        base && !base->failure && !search->plainLine.empty() && base->config == search->plainLine) {
      database.addPlainTiming(run, task->key, {base->times.micros, base->measureSeconds});
      continue;
    }
    const double guess =
        guessSeconds(task->operations, 1, task->recipe ? task->recipe->original : task->source);
    if (allowance(forTasks) < std::max(guess, 2 * earlier.allowedSeconds)) {
      ++missing;
      continue;
    }
    try {
      const PlainTiming timing = time(forTasks, [&] {
        search->evaluator.prepare();
        return codeOf(*search);
      });
      database.addPlainTiming(run, task->key, timing);
      missing += !timing.micros;
      if (!timing.micros)
        search->evaluator.startBuilding({});
      else if (search->isPlainClose())
        search->tryPlain(secondsLeft());
    } catch (const ReferenceFailure &) { // NOLINT(bugprone-empty-catch): the search reports it.
    }
  }
  if (missing > 0)
    note(concat(missing, " of ", searches.size(),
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
