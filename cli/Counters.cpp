#include "cli/Counters.h"

#include "cli/Output.h"
#include "core/Call.h"
#include "search/Finals.h"
#include "search/WorkerEvaluator.h"

#include <iomanip>
#include <iostream>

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

llvm::json::Object toJson(const CountedVariant &variant) {
  return llvm::json::Object{{"key", variant.taskKey},
                            {"config", variant.config},
                            {"is_winner", variant.isWinner},
                            {"is_default", variant.isDefault},
                            {"achieved_occupancy", variant.counters.occupancy},
                            {"dram_bytes", variant.counters.dramBytes},
                            {"l2_bytes", variant.counters.l2Bytes},
                            {"tensor_use", variant.counters.tensorUse}};
}

void printCounters(const std::vector<CountedVariant> &variants) {
  if (variants.empty())
    return;
  auto percent = [](double share) {
    return concat(std::fixed, std::setprecision(1), 100 * share, "%");
  };
  auto megabytes = [](double bytes) {
    return concat(std::fixed, std::setprecision(3), bytes / 1e6, " MB");
  };
  std::vector<std::vector<std::string>> rows{
      {"task", "variant", "occupancy", "DRAM", "L2", "tensor cores", "config"}};
  for (const auto &[key, config, isWinner, isDefault, counters] : variants)
    rows.push_back({shortKey(key), isWinner ? "winner" : (isDefault ? "default" : "finalist"),
                    percent(counters.occupancy), megabytes(counters.dramBytes),
                    megabytes(counters.l2Bytes), percent(counters.tensorUse), config});
  std::cout << "\nCounters of one launch, collected apart from timing:\n";
  printTable(rows);
}

} // namespace lowtune
