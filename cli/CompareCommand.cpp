// `lowtune compare`: the winners of two runs, task by task.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/CsvRow.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "cli/Winners.h"
#include "lowtune/Compare.h"
#include "lowtune/Text.h"

#include <array>
#include <iostream>

namespace lowtune::cli {
namespace {

/// In the order of ComparedTask::Outcome.
constexpr std::array outcomeNames{"faster",  "slower",     "tie",        "shared",
                                  "unknown", "only_first", "only_second"};
constexpr std::array outcomeTexts{"faster",          "slower",      "within noise",
                                  "the same timing", "no interval", "only in first",
                                  "only in second"};

llvm::json::Value parsed(const std::string &json) {
  return llvm::cantFail(llvm::json::parse(json));
}

llvm::json::Value pairJson(const ComparedTask &pair) {
  auto side = [](const std::optional<Winner> &winner) -> llvm::json::Value {
    if (!winner)
      return nullptr;
    return llvm::json::Object{{"key", winner->taskKey},
                              {"config", jsonText(winner->config)},
                              {"best_us", winner->micros},
                              {"best_interval_us", toJson(winner->interval)},
                              {"trials", winner->trials}};
  };
  return llvm::json::Object{{"key", pair.either().taskKey},
                            {"summary", jsonText(pair.either().summary)},
                            {"kind", std::string(nameOf(pair.either().computation.kind))},
                            {"recipe", jsonTextOrNull(pair.either().recipe)},
                            {"first", side(pair.first)},
                            {"second", side(pair.second)},
                            {"speedup", pair.speedup},
                            {"speedup_interval", toJson(pair.speedupInterval)},
                            {"verdict", outcomeNames[static_cast<int>(pair.outcome)]}};
}

CsvRow toCsv(const ComparedTask &pair, const Setup &setup) {
  CsvRow row;
  row.text("key", pair.either().taskKey)
      .text("summary", pair.either().summary)
      .text("evidence", setup.evidence());
  for (const auto &[name, winner] : {std::pair("first", pair.first), {"second", pair.second}})
    row.text(concat(name, "_config"), winner ? winner->config : "")
        .number(concat(name, "_us"), winner ? std::optional(winner->micros) : std::nullopt)
        .bounds(name, winner ? winner->interval : std::nullopt);
  const std::optional<Interval> range = pair.speedupInterval;
  row.number("speedup", pair.speedup)
      .number("speedup_low", range ? std::optional(range->low) : std::nullopt)
      .number("speedup_high", range ? std::optional(range->high) : std::nullopt)
      .text("verdict", outcomeNames[static_cast<int>(pair.outcome)])
      .text("recipe", pair.either().recipe);
  return row;
}

std::string textOf(const std::string &json) {
  const llvm::json::Value value = parsed(json);
  if (const auto text = value.getAsString())
    return text->empty() ? "-" : text->str();
  return value.getAsNull() ? "-" : json;
}

std::vector<std::string> rowOf(const ComparedTask &pair) {
  auto time = [](const std::optional<Winner> &w) { return w ? formatMicros(w->micros) : "-"; };
  const std::optional<Interval> range = pair.speedupInterval;
  const bool isTie = pair.outcome == ComparedTask::Outcome::Tie;
  std::string code = "-";
  if (pair.first && pair.second)
    code = pair.first->codeHash == pair.second->codeHash ? "same" : "differs";
  return {shortKey(pair.either().taskKey),
          titleWithRecipe(pair.either()),
          time(pair.first),
          time(pair.second),
          pair.speedup ? formatFactor(*pair.speedup) : "-",
          range ? formatFactor(range->low) + " to " + formatFactor(range->high) : "-",
          code,
          isTie && !range ? "equal" : outcomeTexts[static_cast<int>(pair.outcome)]};
}

void printAsTables(const CompareResult &result) {
  const ComparedRun &first = result.first, &second = result.second;
  std::cout << "First: run " << first.id << " of " << first.startedAt << ", "
            << describe(first.setup) << "\nSecond: run " << second.id << " of " << second.startedAt
            << ", " << describe(second.setup) << "\n\n";
  Table differences({"differs", "first", "second"});
  for (const auto &[name, before, after] : result.differences) {
    // Lists of files would make every row as wide as they are.
    constexpr std::size_t widest = 40;
    if (std::max(before.size(), after.size()) <= widest)
      differences.add({name, textOf(before), textOf(after)});
    else
      differences.add({name, "...", "..."}, textOf(before) + ", then " + textOf(after));
  }
  if (differences.isEmpty())
    std::cout << "Their circumstances and settings are the same.\n";
  else
    differences.print();
  if (result.tasks.empty())
    return;
  std::cout << '\n';
  Table tasks({"task", "what", "first", "second", "speedup", "interval", "code", "the second is"});
  for (const ComparedTask &pair : result.tasks)
    tasks.add(rowOf(pair));
  tasks.print();
}

void printAsJson(const CompareResult &result) {
  llvm::json::Array differences;
  for (const auto &[name, before, after] : result.differences)
    differences.push_back(
        llvm::json::Object{{"name", name}, {"first", parsed(before)}, {"second", parsed(after)}});
  printJson(
      llvm::json::Object{{"runs", {result.first.id, result.second.id}},
                         {"evidence", result.first.setup.evidence()},
                         {"differences", std::move(differences)},
                         {"tasks", llvm::json::Array(llvm::map_range(result.tasks, pairJson))}});
}

void printAsCsv(const CompareResult &result) {
  std::cout << toCsv({.first = Winner()}, result.first.setup).heading() << '\n';
  for (const ComparedTask &pair : result.tasks)
    std::cout << toCsv(pair, result.first.setup).line() << '\n';
  for (const auto &[name, before, after] : result.differences)
    say(concat(name, " differs: ", textOf(before), ", then ", textOf(after)));
}

class CompareCommand : public Command {
public:
  explicit CompareCommand(const Flags &flags) : Command(flags) {
    flags.count("FIRST", request.first, INT64_MAX, "The id of a run").required();
    flags.count("SECOND", request.second, INT64_MAX, "The run to set against it").required();
    addDatabase(flags, request.db);
    addJson();
    addQuery(flags, request.model, request.task, csv);
  }

  int run() override {
    const CompareResult result = compare(request, terminal());
    if (json)
      printAsJson(result);
    else if (csv)
      printAsCsv(result);
    else
      printAsTables(result);
    if (llvm::any_of(result.tasks,
                     [](const ComparedTask &pair) { return pair.first && pair.second; }))
      return 0;
    say("no task that matches has a winner in both runs");
    return 1;
  }

private:
  CompareRequest request;
  bool csv = false;
};

} // namespace

std::unique_ptr<Command> makeCompareCommand(const Flags &flags) {
  return std::make_unique<CompareCommand>(flags);
}

} // namespace lowtune::cli
