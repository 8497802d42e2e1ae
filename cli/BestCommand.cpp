// `lowtune best`: the stored winners, of one program or of all.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/Contests.h"
#include "cli/CsvRow.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "cli/Winners.h"
#include "lowtune/Best.h"
#include "lowtune/Text.h"
#include "llvm/ADT/StringExtras.h"

#include <iostream>

namespace lowtune::cli {
namespace {

std::optional<double> speedupOf(const Winner &entry) {
  if (!entry.defaultMicros || entry.micros == 0)
    return std::nullopt;
  return *entry.defaultMicros / entry.micros;
}

void printRanking(const Ranking &ranking) {
  const Winner &winner = ranking.winner();
  std::cout << "\nTop " << ranking.places.size() << " of " << shortKey(winner.taskKey) << " ("
            << titleWithRecipe(winner) << "), " << (ranking.staleness.empty() ? "" : "STALE, ")
            << describe(winner.setup) << ":\n";
  Table table({"rank", "time", "interval", "speedup"});
  for (auto [i, place] : llvm::enumerate(ranking.places)) {
    const Winner &entry = place.entry;
    const std::optional<double> speedup = speedupOf(entry);
    std::string interval = entry.setup.estimated ? "-" : "timed once";
    if (entry.interval)
      interval = formatMicros(entry.interval->low) + " to " + formatMicros(entry.interval->high);
    table.add({concat(i + 1), formatMicros(entry.micros), interval,
               speedup ? formatFactor(*speedup) : "-"},
              shortConfig(entry));
  }
  table.print();
}

void printUntested(const std::vector<Untested> &untested, bool followsTable) {
  if (untested.empty())
    return;
  Table table({"task", "what", "count", "from the winner of"});
  for (const auto &[task, setup, config, origin] : untested)
    table.add({shortKey(task.key), titleOf(task.computation), concat(task.count),
               concat(shortKey(origin.taskKey), " (", titleOf(origin.computation), ")")},
              config);
  std::cout << (followsTable ? "\n" : "") << "Untested: legal, but neither checked nor timed:\n";
  table.print();
}

void printAsTables(const BestResult &result, bool isRanked) {
  // The current ones, whose staleness is empty, come first.
  std::map<std::string, std::vector<Winner>> byStaleness;
  for (const Ranking &ranking : result.rankings)
    byStaleness[ranking.staleness].push_back(ranking.winner());
  for (const auto &[staleness, winners] : byStaleness) {
    if (!staleness.empty())
      std::cout << (staleness == byStaleness.begin()->first ? "" : "\n") << "STALE (" << staleness
                << "), so `run` and `emit` do not take these:\n";
    printWinners(winners);
    if (staleness.empty()) {
      printContests(result.programs);
      printPrograms(result.programs);
    }
  }
  printSideBySide(result.sideBySide, result.programs);
  if (isRanked)
    llvm::for_each(result.rankings, printRanking);
  printUntested(result.untested, !result.rankings.empty());
}

llvm::json::Object rankingJson(const Ranking &ranking, bool isRanked) {
  llvm::json::Object object = toJson(ranking.winner());
  object["run"] = ranking.places.front().run;
  object["models"] = jsonTexts(ranking.models);
  object["stale"] = !ranking.staleness.empty();
  if (!ranking.staleness.empty())
    object["stale_reason"] = jsonText(ranking.staleness);
  if (!isRanked)
    return object;
  llvm::json::Array top;
  for (const auto &[entry, run] : ranking.places) {
    llvm::json::Object whole = toJson(entry);
    llvm::json::Object place{{"rank", top.size() + 1}, {"run", run}};
    for (const char *key : {"config", "best_us", "best_interval_us", "default_us", "rounds"})
      place[key] = std::move(whole[key]);
    top.push_back(std::move(place));
  }
  object["top"] = std::move(top);
  return object;
}

llvm::json::Object untestedJson(const Untested &untested) {
  const Winner &origin = untested.origin;
  llvm::json::Object object = toJson(untested.task, untested.setup);
  object["config"] = jsonText(untested.config);
  object["stale"] = false;
  object["evidence"] = "untested";
  object["from"] = llvm::json::Object{{"key", origin.taskKey},
                                      {"summary", jsonText(origin.summary)},
                                      {"config", jsonText(origin.config)},
                                      {"target", origin.setup.target},
                                      {"device", jsonText(origin.setup.device)},
                                      {"evidence", origin.setup.evidence()}};
  return object;
}

void printAsJson(const BestResult &result, bool isRanked) {
  llvm::json::Array tasks;
  for (const Ranking &ranking : result.rankings)
    tasks.push_back(rankingJson(ranking, isRanked));
  for (const Untested &untested : result.untested)
    tasks.push_back(untestedJson(untested));
  printJson(llvm::json::Object{{"tasks", std::move(tasks)},
                               {"programs", toJson(result.programs)},
                               {"side_by_side", toJson(result.sideBySide)}});
}

/// What a line of CSV says beside its Winner.
struct Extras {
  std::optional<double> rank, run; ///< Absent for an untested config.
  std::string models;
  bool isStale = false;
};

CsvRow toCsv(const Winner &entry, const Extras &more) {
  const Setup &setup = entry.setup;
  const bool isTested = more.rank.has_value();
  CsvRow row;
  row.text("key", entry.taskKey)
      .text("summary", entry.summary)
      .text("models", more.models)
      .text("precision", nameOf(entry.precision))
      .number("count", entry.count)
      .number("rank", more.rank)
      .text("config", entry.config)
      .text("evidence", isTested ? setup.evidence() : "untested")
      .number("best_us", isTested ? std::optional(entry.micros) : std::nullopt)
      .bounds("best", entry.interval)
      .number("default_us", entry.defaultMicros)
      .number("speedup", speedupOf(entry))
      .number("rounds", entry.rounds)
      .number("trials", entry.trials)
      .number("confirmed", entry.confirmed)
      .number("stale", more.isStale)
      .number("run", more.run)
      .text("target", setup.target)
      .text("device", setup.device)
      .text("driver", setup.driver)
      .text("llvm", setup.llvm)
      .text("ptxas", setup.ptxas)
      .number("lowering_version", setup.loweringVersion)
      .number("threads", setup.threads)
      .text("cache", setup.cache)
      .text("timer", setup.timer)
      .text("recipe", entry.recipe)
      .number("as_written_us", entry.asWrittenMicros);
  return row;
}

void printAsCsv(const BestResult &result) {
  std::cout << toCsv({}, {}).heading() << '\n';
  for (const Ranking &ranking : result.rankings)
    for (auto [i, place] : llvm::enumerate(ranking.places))
      std::cout << toCsv(place.entry, {i + 1, place.run, llvm::join(ranking.models, " | "),
                                       !ranking.staleness.empty()})
                       .line()
                << '\n';
  for (const auto &[task, setup, config, origin] : result.untested)
    std::cout << toCsv({.taskKey = task.key,
                        .summary = summaryOf(task.computation),
                        .count = task.count,
                        .setup = setup,
                        .config = config,
                        .precision = task.precision,
                        .recipe = task.recipe},
                       {})
                     .line()
              << '\n';
}

class BestCommand : public Command {
public:
  explicit BestCommand(const Flags &flags) : Command(flags) {
    addFile(flags, source.path);
    addDatabase(flags, request.db);
    addMachine(flags, request.machine);
    addSource(flags, source, precision);
    addJson();
    addQuery(flags, request.model, request.task, csv);
    flags.flag("--recipe").needs("FILE");
    flags.flag("--alternatives").needs("FILE");
    flags.flag("--model").excludes({"FILE"});
    flags.text("--device", "TEXT", request.device, "Only the devices whose name contains this");
    flags.count("--run", request.run, INT64_MAX, "The winners as this run left them");
    flags.count("--top", request.top, mostTop, "Also show each task's N best configs");
    flags.toggle("--stale", request.stale,
                 "With FILE, also show the winners of other toolchains, marked as stale");
    flags
        .toggle("--nearest", request.nearest,
                "For a task with no winner, offer an untested config from a similar task")
        .needs("FILE")
        .excludes({"--device", "--run"});
  }

  int run() override {
    if (flags.isGiven("FILE"))
      request.source = source;
    else if (!source.arguments.empty() || !source.function.empty())
      throw InputError("--arg and --function describe a file; name the FILE, or leave them out");
    if (flags.isGiven("--precision"))
      request.precision = precision;
    const BestResult result = best(request, terminal());
    if (json)
      printAsJson(result, flags.isGiven("--top"));
    else if (csv)
      printAsCsv(result);
    else
      printAsTables(result, flags.isGiven("--top"));
    return result.rankings.empty() && result.untested.empty() ? 1 : 0;
  }

private:
  BestRequest request;
  Source source;
  Precision precision = Precision::Default;
  bool csv = false;
};

} // namespace

std::unique_ptr<Command> makeBestCommand(const Flags &flags) {
  return std::make_unique<BestCommand>(flags);
}

} // namespace lowtune::cli
