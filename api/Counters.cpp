#include "api/Counters.h"

#include "core/Call.h"
#include "search/Finals.h"
#include "search/WorkerEvaluator.h"

namespace lowtune {

static void countFinalists(TaskSearch &search, Bench &bench, std::vector<CountedVariant> &counted) {
  const Session &session = search.session;
  const Task &task = search.task;
  const std::optional<Winner> winner = session.database.winner(session.run, task.key);
  if (!winner)
    return;
  const std::vector<Trial> finalists = shortlist(search, winner->config);
  search.restock(finalists);
  for (const Trial &trial : finalists) {
    const Artifact *artifact = search.artifactOf(trial.codeHash);
    if (!artifact)
      continue;
    const GpuCounters counters =
        bench.count(*artifact, task.buffers, session.settings.seed,
                    4 * executionLimit(task.operations, /*emulated=*/false));
    session.database.addCounters(session.run, trial.id, counters);
    counted.push_back({task.key, trial.config, trial.codeHash == winner->codeHash,
                       trial.config == search.defaultLine, counters});
  }
}

std::vector<CountedVariant> collectCounters(std::span<TaskSearch *const> searches, Bench &bench,
                                            double seconds) {
  std::vector<CountedVariant> counted;
  auto giveUp = [&](const char *why) {
    note(concat(counted.empty() ? "no" : "no further", " counters were collected: ", why));
  };
  if (!bench.machine().target.isCuda() || bench.machine().emulated) {
    giveUp("the kernels do not run on a GPU");
    return counted;
  }
  try {
    const Deadline deadline(seconds);
    for (TaskSearch *search : searches)
      countFinalists(*search, bench, counted);
  } catch (const OutOfTime &) {
    giveUp("--time is up; `tune --trials 1 --counters` collects them without searching");
  } catch (const std::runtime_error &error) {
    giveUp(error.what());
  }
  return counted;
}

} // namespace lowtune
