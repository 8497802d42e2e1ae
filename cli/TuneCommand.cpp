// `lowtune tune`: searches each distinct task of the files, and shows winner beside default.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Contests.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "cli/Winners.h"
#include "core/Error.h"
#include "lowtune/Experiment.h"
#include "lowtune/Text.h"

#include <iomanip>
#include <iostream>

namespace lowtune::cli {
namespace {

llvm::json::Array countersJson(const std::vector<CountedVariant> &variants) {
  llvm::json::Array list;
  for (const auto &[key, config, isWinner, isDefault, counters] : variants)
    list.push_back(llvm::json::Object{{"key", key},
                                      {"config", config},
                                      {"is_winner", isWinner},
                                      {"is_default", isDefault},
                                      {"achieved_occupancy", counters.occupancy},
                                      {"dram_bytes", counters.dramBytes},
                                      {"l2_bytes", counters.l2Bytes},
                                      {"tensor_use", counters.tensorUse}});
  return list;
}

void printAsJson(const TuneResult &result) {
  llvm::json::Array tasks;
  for (const TaskResult &task : result.tasks) {
    llvm::json::Object object =
        task.winner ? toJson(*task.winner) : toJson(task.task, result.setup);
    object["trials"] = task.trials;
    object["new_trials"] = task.newTrials;
    object["drift"] = task.drift;
    tasks.push_back(std::move(object));
  }
  printJson(llvm::json::Object{{"run", result.run},
                               {"db", jsonText(result.db)},
                               {"tasks", std::move(tasks)},
                               {"programs", toJson(result.programs)},
                               {"side_by_side", toJson(result.sideBySide)},
                               {"counters", countersJson(result.counters)}});
}

void printCounters(const std::vector<CountedVariant> &variants,
                   const std::vector<Winner> &winners) {
  if (variants.empty())
    return;
  auto megabytes = [](double bytes) {
    return concat(std::fixed, std::setprecision(3), bytes / 1e6, " MB");
  };
  Table table({"task", "variant", "occupancy", "DRAM", "L2", "tensor cores"});
  for (const auto &[key, config, isWinner, isDefault, counters] : variants) {
    const Winner &winner = *std::ranges::find(winners, key, &Winner::taskKey);
    table.add({shortKey(key), isWinner ? "winner" : (isDefault ? "default" : "finalist"),
               formatPercent(counters.occupancy, 1), megabytes(counters.dramBytes),
               megabytes(counters.l2Bytes), formatPercent(counters.tensorUse, 1)},
              changedKnobs(config, winner.defaultConfig));
  }
  std::cout << "\nCounters of one launch, collected apart from timing:\n";
  table.print();
}

void printAsTables(const TuneResult &result) {
  std::vector<Winner> winners;
  for (const TaskResult &task : result.tasks)
    if (task.winner)
      winners.push_back(*task.winner);
  printWinners(winners);
  printContests(result.programs);
  printPrograms(result.programs);
  printSideBySide(result.sideBySide, result.programs);
  printCounters(result.counters, winners);
  std::cout << "\nThis was run " << result.run << " in " << result.db << ".\n";
}

std::string lineOf(const Progress &progress) {
  std::string line =
      concat("task ", progress.task + 1, "/", progress.tasks, "  trial ", progress.trials,
             progress.trialLimit ? concat("/", *progress.trialLimit) : "");
  if (progress.bestMicros)
    line += concat("  best ", formatMicros(*progress.bestMicros),
                   progress.estimated ? " (estimated)" : "");
  return line + "  ETA " + formatSeconds(progress.secondsLeft.value_or(0));
}

class TuneCommand : public Command {
public:
  explicit TuneCommand(const Flags &flags) : Command(flags) {
    flags.addMany("FILE", "", "MLIR files, as text or bytecode, or folders of them",
                  [this](const std::string &path) { request.sources.push_back({path}); });
    flags.text("--config", "FILE.toml", config,
               "An experiment file; the other options override it");
    addFormat(flags, "--emit", request.format, "After tuning, write each input in this format");
    flags.text("--output-dir", "DIR", request.outputFolder, "Gets what --emit writes")
        .notEmpty()
        .needs("--emit");
    flags.flag("--emit").needs("--output-dir");
    flags
        .add("--shard", "I/N", "Tune only the I-th of N parts of the tasks",
             [this](const std::string &text) { request.shard = parseShard(text); })
        .excludes({"--emit"});
    addWeightsApart(flags, request.weightsApart);
    flags.toggle("--no-store-inputs", omitsInputs, "Keep no copy of the files in the database");
    addTuning(flags, request);
    addJson();
  }

  int run() override {
    if (!config.empty()) {
      request = readExperiment(config).tune;
      overrideExperiment(flags, request);
    }
    request.storeInputs = !omitsInputs;
    Control control = terminal();
    control.onProgress = [&](const Progress &progress) {
      // Until the run has begun there is nothing to save, and Ctrl-C may end the process.
      if (progress.newTrials == 0)
        catchInterrupts();
      else
        showProgressLine(lineOf(progress));
    };
    const TuneResult result = tune(request, control);
    clearProgressLine();
    if (json)
      printAsJson(result);
    else
      printAsTables(result);
    return result.status == RunStatus::Done ? 0 : 1;
  }

private:
  TuneRequest request;
  std::string config;
  bool omitsInputs = false;
};

} // namespace

std::unique_ptr<Command> makeTuneCommand(const Flags &flags) {
  return std::make_unique<TuneCommand>(flags);
}

} // namespace lowtune::cli
