// `lowtune recheck`: after an upgrade, checks and times the stored winners again.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "cli/Winners.h"
#include "core/Error.h"
#include "lowtune/Recheck.h"
#include "lowtune/Text.h"

#include <iostream>

namespace lowtune::cli {
namespace {

namespace json = llvm::json;

json::Value winnerJson(const RecheckedWinner &rechecked) {
  const Winner &former = rechecked.former;
  json::Object object = taskJson(former.taskKey, former.computation);
  object["config"] = jsonText(former.config);
  object["stale_reason"] = jsonText(rechecked.staleness);
  object["outcome"] = nameOf(rechecked.outcome);
  object["failure"] = rechecked.failure ? json::Value(nameOf(*rechecked.failure)) : nullptr;
  object["reason"] = rechecked.reason.empty() ? nullptr : jsonText(rechecked.reason);
  object["then_us"] = former.micros;
  object["now_us"] = rechecked.micros;
  object["winner"] = rechecked.winner ? json::Value(toJson(*rechecked.winner)) : nullptr;
  return object;
}

json::Object setupJson(const Setup &setup) {
  json::Object object = toJson(setup);
  object["evidence"] = setup.evidence();
  return object;
}

void printAsJson(const RecheckResult &result) {
  json::Array setups, skipped;
  for (const RecheckedSetup &rechecked : result.setups) {
    json::Object object = setupJson(rechecked.setup);
    object["precision"] = nameOf(rechecked.precision);
    object["run"] = rechecked.run;
    object["tasks"] = json::Array(llvm::map_range(rechecked.winners, winnerJson));
    object["programs"] = toJson(rechecked.programs);
    setups.push_back(std::move(object));
  }
  for (const auto &[source, setup, reason] : result.skipped) {
    json::Object object = setupJson(setup);
    object["path"] = jsonText(source.path);
    object["args"] = jsonTexts(source.arguments);
    object["reason"] = jsonText(reason);
    skipped.push_back(std::move(object));
  }
  printJson(json::Object{{"setups", std::move(setups)}, {"skipped", std::move(skipped)}});
}

void printSetup(const RecheckedSetup &rechecked) {
  auto shown = [](std::optional<double> micros) { return micros ? formatMicros(*micros) : "-"; };
  Table table({"task", "what", "then", "now", "default", "outcome"});
  std::string remarks;
  for (const RecheckedWinner &entry : rechecked.winners) {
    const Winner &former = entry.former;
    table.add({shortKey(former.taskKey), titleWithRecipe(former), shown(former.micros),
               shown(entry.micros), entry.winner ? shown(entry.winner->defaultMicros) : "-",
               entry.failure ? nameOf(*entry.failure) : nameOf(entry.outcome)},
              entry.winner ? shortConfig(*entry.winner) : "");
    if (!entry.reason.empty())
      remarks += concat("Task ", shortKey(former.taskKey), ", ", shortConfig(former), ": ",
                        entry.reason, "\n");
  }
  std::cout << "Times " << describe(rechecked.setup) << ".\nThe old winners at "
            << nameOf(rechecked.precision)
            << " precision, and below each the config that wins now:\n";
  table.print();
  std::cout << (remarks.empty() ? "" : "\n") << remarks;
  printPrograms(rechecked.programs);
  std::cout << (rechecked.run ? concat("\nThis was run ", *rechecked.run, ".\n")
                              : "\nEarlier runs have checked and timed them all.\n");
}

void printAsTables(const RecheckResult &result, const std::string &db) {
  const char *gap = "";
  for (const RecheckedSetup &rechecked : result.setups) {
    std::cout << std::exchange(gap, "\n");
    printSetup(rechecked);
  }
  for (const auto &[source, setup, reason] : result.skipped)
    std::cout << std::exchange(gap, "\n") << "Skipped " << source.label() << ", " << describe(setup)
              << ":\n  " << reason << "\n";
  if (result.setups.empty() && result.skipped.empty() && result.status == RunStatus::Done)
    std::cout << db << " has no stale winner that matches.\n";
}

class RecheckCommand : public Command {
public:
  explicit RecheckCommand(const Flags &flags) : Command(flags) {
    addDatabase(flags, request.db);
    MachineOptions &machine = request.machine;
    flags.text("--target", "NAME", machine.target, "Only the winners measured for this target");
    flags.toggle("--emulate", machine.emulate, "Only the winners that were estimated");
    flags.count("--threads", machine.threads, mostThreads, "Only CPU winners for so many threads");
    flags.add("--devices", "LIST", "The GPUs to measure on: all, or numbers as in 0,2 (default 0)",
              [&machine](const std::string &text) { machine.devices = parseDevices(text); });
    addJobs(flags, request.jobs);
    addJson();
  }

  int run() override {
    catchInterrupts();
    const RecheckResult result = recheck(request, terminal());
    if (json)
      printAsJson(result);
    else
      printAsTables(result, request.db);
    return result.status == RunStatus::Done ? 0 : 1;
  }

private:
  RecheckRequest request;
};

} // namespace

std::unique_ptr<Command> makeRecheckCommand(const Flags &flags) {
  return std::make_unique<RecheckCommand>(flags);
}

} // namespace lowtune::cli
