// `lowtune reproduce`: does a run again from the database alone, and says what differs.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Contests.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "core/Error.h"
#include "lowtune/Reproduce.h"
#include "lowtune/Text.h"

#include <iomanip>
#include <iostream>

namespace lowtune::cli {
namespace {

const char *statusOf(const TrialOutcome &trial) {
  return trial.failure ? nameOf(*trial.failure) : "ok";
}

llvm::json::Object trialJson(const RepeatedTrial &trial, bool isTimed) {
  return llvm::json::Object{
      {"config", jsonText(trial.config)},
      {"same_code", trial.hasSameCode},
      {"status_then", statusOf(trial.then)},
      {"status_now",
       isTimed || trial.now.failure ? llvm::json::Value(statusOf(trial.now)) : nullptr},
      {"reason_now", trial.now.failure ? jsonText(trial.now.reason) : nullptr},
      {"then_us", trial.then.micros},
      {"now_us", trial.now.micros}};
}

void printAsJson(const ReproduceResult &result) {
  llvm::json::Array differences, tasks, contests;
  for (const auto &[program, hasSameCode, then, now] : result.contests)
    contests.push_back(llvm::json::Object{
        {"program", jsonText(program)},
        {"same_code", hasSameCode},
        {"then", lowtune::toJson(then)},
        {"now", result.isTimed || !now.failure.empty() ? lowtune::toJson(now) : nullptr}});
  for (const auto &[what, then, now] : result.differences)
    differences.push_back(
        llvm::json::Object{{"what", what}, {"then", jsonText(then)}, {"now", jsonText(now)}});
  for (const RepeatedTask &task : result.tasks) {
    llvm::json::Array trials;
    for (const RepeatedTrial &trial : task.trials)
      trials.push_back(trialJson(trial, result.isTimed));
    llvm::json::Object object =
        task.computation
            ? taskJson(task.key, *task.computation)
            : llvm::json::Object{{"key", task.key}, {"summary", ""}, {"kind", nullptr}};
    object["problem"] = task.problem.empty() ? nullptr : jsonText(task.problem);
    object["time_ratio"] = task.timeRatio;
    object["trials"] = std::move(trials);
    tasks.push_back(std::move(object));
  }
  printJson(llvm::json::Object{
      {"run", result.run},
      {"identical_code", result.hasIdenticalCode()},
      {"evidence", result.isTimed ? llvm::json::Value(result.setup.evidence()) : nullptr},
      {"differences", std::move(differences)},
      {"contests", std::move(contests)},
      {"tasks", std::move(tasks)}});
}

std::string fastest(const RepeatedTask &task, TrialOutcome RepeatedTrial::*when) {
  std::optional<double> least;
  for (const RepeatedTrial &trial : task.trials)
    if (const std::optional<double> micros = (trial.*when).micros)
      least = std::min(*micros, least.value_or(*micros));
  return least ? formatMicros(*least) : "-";
}

void printRepeatedContests(const ReproduceResult &result) {
  if (result.contests.empty())
    return;
  Table table({"program", "change", "same code", "then", "now"});
  for (const auto &[program, hasSameCode, then, now] : result.contests)
    table.add(
        {program, changeOf(then), hasSameCode ? "yes" : "no", outcomeOf(then),
         now.failure.empty() ? (result.isTimed ? outcomeOf(now) : "-") : "failed: " + now.failure});
  std::cout << "\nAlternatives:\n";
  table.print();
}

void printAsTables(const ReproduceResult &result) {
  std::cout << "Run " << result.run << ": the code is " << (result.hasIdenticalCode() ? "" : "NOT ")
            << "identical, and the set-up "
            << (result.differences.empty() ? "is the same.\n" : "differs:\n");
  auto orNone = [](const std::string &text) { return text.empty() ? "none" : text; };
  for (const auto &[what, then, now] : result.differences)
    std::cout << "  " << what << ": " << orNone(then) << " then, " << orNone(now) << " now\n";

  Table table({"task", "what", "same code", "fastest then", "fastest now", "typical now/then"});
  std::string remarks;
  for (const RepeatedTask &task : result.tasks) {
    table.add({shortKey(task.key), task.computation ? titleOf(*task.computation) : "",
               concat(llvm::count_if(task.trials, std::mem_fn(&RepeatedTrial::hasSameCode)), " of ",
                      task.trials.size()),
               fastest(task, &RepeatedTrial::then), fastest(task, &RepeatedTrial::now),
               task.timeRatio ? concat(std::fixed, std::setprecision(2), *task.timeRatio) : "-"});
    if (!task.problem.empty())
      remarks += concat("Task ", shortKey(task.key), " was not repeated: ", task.problem, "\n");
    for (const auto &[config, hasSameCode, then, now] : task.trials)
      if (now.failure || (then.failure && result.isTimed))
        remarks +=
            concat("Task ", shortKey(task.key), ", ", config, ": ", statusOf(then), " then, ",
                   statusOf(now), " now", now.failure ? ": " : "", now.reason, "\n");
  }
  std::cout << "\n"
            << (result.isTimed ? "Times " + describe(result.setup) : "Not timed again") << ":\n";
  table.print();
  std::cout << (remarks.empty() ? "" : "\n") << remarks;
  printRepeatedContests(result);
}

class ReproduceCommand : public Command {
public:
  explicit ReproduceCommand(const Flags &flags) : Command(flags) {
    flags.count("RUN", request.run, INT64_MAX, "The run's id, as `tune` printed it").required();
    addDatabase(flags, request.db);
    flags.text("--write-config", "FILE.toml", config,
               "Run nothing, but write the run's experiment file, with its inputs beside it");
    flags
        .count("--trial", request.trial, INT64_MAX,
               "Repeat only the trial at this position in the run")
        .excludes({"--write-config"});
    addJobs(flags, request.jobs);
    addJson();
  }

  int run() override {
    if (!config.empty())
      return writeConfig();
    catchInterrupts();
    const ReproduceResult result = reproduce(request, terminal());
    if (json)
      printAsJson(result);
    else
      printAsTables(result);
    return result.hasFailed() ? 1 : 0;
  }

private:
  int writeConfig() const {
    if (config == "-")
      throw InputError("--write-config takes the path of a file, since the inputs go beside it");
    const WrittenExperiment written = writeExperiment(request.db, request.run, config, terminal());
    if (json)
      printJson(llvm::json::Object{{"run", request.run}, {"outputs", jsonTexts(written.outputs)}});
    else
      std::cout << "Wrote " << config << " and its inputs, in " << written.inputFolder << '\n';
    return 0;
  }

  ReproduceRequest request;
  std::string config;
};

} // namespace

std::unique_ptr<Command> makeReproduceCommand(const Flags &flags) {
  return std::make_unique<ReproduceCommand>(flags);
}

} // namespace lowtune::cli
