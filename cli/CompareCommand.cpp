// `lowtune compare`: the winners and whole programs of two runs or two databases.
#include "cli/Command.h"
#include "cli/CommonFlags.h"
#include "cli/CsvRow.h"
#include "cli/Json.h"
#include "cli/Table.h"
#include "cli/Terminal.h"
#include "cli/Winners.h"
#include "lowtune/Compare.h"
#include "lowtune/Text.h"

#include "llvm/ADT/StringExtras.h"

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

llvm::json::Value retimingJson(const std::optional<Retiming> &retiming) {
  if (!retiming)
    return nullptr;
  return llvm::json::Object{{"same_code", retiming->hasSameCode},
                            {"rounds", retiming->rounds},
                            {"first_us", retiming->firstMicros},
                            {"second_us", retiming->secondMicros},
                            {"problem", jsonTextOrNull(retiming->problem)}};
}

template <typename Compared>
llvm::json::Value withVerdict(llvm::json::Object object, const Compared &pair) {
  object["speedup"] = pair.speedup;
  object["speedup_interval"] = toJson(pair.speedupInterval);
  object["verdict"] = outcomeNames[static_cast<int>(pair.outcome)];
  object["retimed"] = retimingJson(pair.retiming);
  return object;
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
  return withVerdict(
      llvm::json::Object{{"key", pair.either().taskKey},
                         {"summary", jsonText(pair.either().summary)},
                         {"kind", std::string(nameOf(pair.either().computation.kind))},
                         {"recipe", jsonTextOrNull(pair.either().recipe)},
                         {"first", side(pair.first)},
                         {"second", side(pair.second)}},
      pair);
}

const char *checkOf(const std::optional<ProgramStanding> &program) {
  return program && program->check ? nameOf(*program->check) : "";
}

llvm::json::Value programJson(const ComparedProgram &pair) {
  auto side = [](const std::optional<ProgramStanding> &program) -> llvm::json::Value {
    if (!program)
      return nullptr;
    return llvm::json::Object{{"path", jsonText(program->source.path)},
                              {"precision", nameOf(program->precision)},
                              {"run", program->run},
                              {"check", jsonTextOrNull(checkOf(program))},
                              {"time_us", program->micros},
                              {"interval_us", toJson(program->interval)},
                              {"timer", jsonTextOrNull(program->timer)}};
  };
  const Source &source = pair.either().source;
  return withVerdict(llvm::json::Object{{"path", jsonText(source.path)},
                                        {"function", jsonText(source.function)},
                                        {"args", jsonTexts(source.arguments)},
                                        {"recipe", jsonTextOrNull(source.recipe)},
                                        {"first", side(pair.first)},
                                        {"second", side(pair.second)}},
                     pair);
}

llvm::json::Value regressionJson(const Regression &regression) {
  return llvm::json::Object{{"cause", nameOf(regression.cause)},
                            {"task", regression.task},
                            {"program", regression.program},
                            {"message", jsonText(regression.message)}};
}

/// What a task and a program both have, as it is stored.
struct Line {
  struct Time {
    std::string config;
    std::optional<double> micros;
    std::optional<Interval> interval;
  };
  std::string key = {}, summary = {}, recipe = {};
  Time first = {}, second = {};
  const ComparedProgram *program = nullptr;
};

Line lineOf(const ComparedTask &pair) {
  auto time = [](const std::optional<Winner> &winner) {
    return winner ? Line::Time{winner->config, winner->micros, winner->interval} : Line::Time();
  };
  const Winner &either = pair.either();
  return {either.taskKey, either.summary, either.recipe, time(pair.first), time(pair.second)};
}

Line lineOf(const ComparedProgram &pair) {
  auto time = [](const std::optional<ProgramStanding> &program) {
    return program ? Line::Time{"", program->micros, program->interval} : Line::Time();
  };
  const Source &source = pair.either().source;
  return {"", source.label(), source.recipe, time(pair.first), time(pair.second), &pair};
}

void addProgramColumns(CsvRow &row, const ComparedProgram *program) {
  const ComparedProgram pair = program ? *program : ComparedProgram();
  const Source source = program ? pair.either().source : Source();
  row.text("subject", program ? "program" : "task")
      .text("function", source.function)
      .text("args", llvm::join(source.arguments, " "));
  for (const auto &[name, side] : {std::pair("first", pair.first), {"second", pair.second}})
    row.text(concat(name, "_path"), side ? side->source.path : "")
        .text(concat(name, "_check"), checkOf(side));
}

template <typename Compared>
CsvRow toCsv(const Compared &pair, const Setup &setup, const char *regression) {
  const Line line = lineOf(pair);
  CsvRow row;
  row.text("key", line.key).text("summary", line.summary).text("evidence", setup.evidence());
  for (const auto &[name, time] : {std::pair("first", line.first), {"second", line.second}})
    row.text(concat(name, "_config"), time.config)
        .number(concat(name, "_us"), time.micros)
        .bounds(name, time.interval);
  const std::optional<Interval> range = pair.speedupInterval;
  row.number("speedup", pair.speedup)
      .number("speedup_low", range ? std::optional(range->low) : std::nullopt)
      .number("speedup_high", range ? std::optional(range->high) : std::nullopt)
      .text("verdict", outcomeNames[static_cast<int>(pair.outcome)])
      .text("recipe", line.recipe);
  addProgramColumns(row, line.program);
  const Retiming retiming = pair.retiming.value_or(Retiming());
  row.number("retimed_first_us", retiming.firstMicros)
      .number("retimed_second_us", retiming.secondMicros)
      .text("regression", regression);
  return row;
}

std::string textOf(const std::string &json) {
  const llvm::json::Value value = parsed(json);
  if (const auto text = value.getAsString())
    return text->empty() ? "-" : text->str();
  return value.getAsNull() ? "-" : json;
}

/// The two times, the speedup and its interval. Stored times do not stand beside a new verdict.
template <typename Compared>
Table::Cells timesOf(const Compared &pair, bool isRetimed) {
  const Line stored = lineOf(pair);
  const Retiming retiming = pair.retiming.value_or(Retiming());
  auto time = [](std::optional<double> micros) { return micros ? formatMicros(*micros) : "-"; };
  const std::optional<Interval> range = pair.speedupInterval;
  return {time(isRetimed ? retiming.firstMicros : stored.first.micros),
          time(isRetimed ? retiming.secondMicros : stored.second.micros),
          pair.speedup ? formatFactor(*pair.speedup) : "-",
          range ? formatFactor(range->low) + " to " + formatFactor(range->high) : "-"};
}

template <typename Compared>
std::string outcomeOf(const Compared &pair) {
  if (pair.retiming && pair.retiming->hasSameCode)
    return "the same code";
  if (pair.outcome == ComparedTask::Outcome::Unknown && !pair.speedup)
    return "not compared";
  if (pair.outcome == ComparedTask::Outcome::Tie && !pair.speedupInterval)
    return "equal";
  return outcomeTexts[static_cast<int>(pair.outcome)];
}

std::string codeOf(const ComparedTask &pair) {
  if (!pair.first || !pair.second || (pair.retiming && !pair.speedup))
    return "-";
  const bool isSame =
      pair.retiming ? pair.retiming->hasSameCode : pair.first->codeHash == pair.second->codeHash;
  return isSame ? "same" : "differs";
}

void printTasks(const CompareResult &result) {
  Table table({"task", "what", "first", "second", "speedup", "interval", "code", "the second is"});
  for (const ComparedTask &pair : result.tasks) {
    Table::Cells cells{shortKey(pair.either().taskKey), titleWithRecipe(pair.either())};
    llvm::append_range(cells, timesOf(pair, result.first.retimedOn.has_value()));
    cells.insert(cells.end(), {codeOf(pair), outcomeOf(pair)});
    table.add(std::move(cells));
  }
  if (table.isEmpty())
    return;
  std::cout << '\n';
  table.print();
}

void printWholePrograms(const CompareResult &result) {
  Table table({"program", "function", "first", "second", "speedup", "interval", "the second is"});
  for (const ComparedProgram &pair : result.programs) {
    const Source &source = pair.either().source;
    Table::Cells cells{source.label(), source.function};
    llvm::append_range(cells, timesOf(pair, result.first.retimedOn.has_value()));
    const bool isWrong = pair.second && pair.second->check == Assembly::Check::Failed;
    cells.push_back(isWrong ? "wrong: it failed its check" : outcomeOf(pair));
    const bool hasMoved = pair.second && pair.second->source.path != source.path;
    table.add(std::move(cells), hasMoved ? "the second is " + pair.second->source.path : "");
  }
  if (table.isEmpty())
    return;
  std::cout << '\n';
  table.print();
}

void printSide(const char *name, const ComparedRun &run, const std::string &db) {
  std::cout << name << ": " << (db.empty() ? "" : db + ", up to ") << "run " << run.id << " of "
            << run.startedAt << ", " << describe(run.setup) << '\n';
}

void printAsTables(const CompareRequest &request, const CompareResult &result) {
  printSide("First", result.first, request.firstDb);
  printSide("Second", result.second, request.secondDb);
  if (const std::optional<Setup> &first = result.first.retimedOn) {
    std::cout << "The times below are new: " << describe(*first) << '\n';
    if (result.second.retimedOn != first)
      std::cout << "The second's: " << describe(*result.second.retimedOn) << '\n';
  }
  std::cout << '\n';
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
  printTasks(result);
  printWholePrograms(result);
}

void printAsJson(const CompareRequest &request, const CompareResult &result) {
  llvm::json::Array differences;
  for (const auto &[name, before, after] : result.differences)
    differences.push_back(
        llvm::json::Object{{"name", name}, {"first", parsed(before)}, {"second", parsed(after)}});
  llvm::json::Value retimedOn = nullptr;
  if (result.first.retimedOn)
    retimedOn = {toJson(*result.first.retimedOn), toJson(*result.second.retimedOn)};
  auto path = [&](const std::string &db) { return jsonText(db.empty() ? request.db : db); };
  printJson(llvm::json::Object{
      {"runs", {result.first.id, result.second.id}},
      {"databases", {path(request.firstDb), path(request.secondDb)}},
      {"evidence", result.first.setup.evidence()},
      {"differences", std::move(differences)},
      {"retimed_on", std::move(retimedOn)},
      {"tasks", llvm::json::Array(llvm::map_range(result.tasks, pairJson))},
      {"programs", llvm::json::Array(llvm::map_range(result.programs, programJson))},
      {"fail_if_slower", request.failIfSlower},
      {"regressions", llvm::json::Array(llvm::map_range(result.regressions, regressionJson))}});
}

void printAsCsv(const CompareResult &result) {
  const Setup &setup = result.first.setup;
  auto print = [&](const auto &pairs, std::optional<std::size_t> Regression::*position) {
    for (const auto [index, pair] : llvm::enumerate(pairs)) {
      const auto found = std::ranges::find(result.regressions, std::optional(index), position);
      const char *cause = found == result.regressions.end() ? "" : nameOf(found->cause);
      std::cout << toCsv(pair, setup, cause).line() << '\n';
    }
  };
  std::cout << toCsv(ComparedTask{.first = Winner()}, setup, "").heading() << '\n';
  print(result.tasks, &Regression::task);
  print(result.programs, &Regression::program);
  for (const auto &[name, before, after] : result.differences)
    say(concat(name, " differs: ", textOf(before), ", then ", textOf(after)));
}

void sayVerdict(const CompareResult &result, double limit) {
  const std::size_t count = result.regressions.size();
  for (const Regression &regression : result.regressions)
    say(regression.message, Note::Level::Error);
  say(concat(count == 0 ? "no" : concat(count), count > 1 ? " regressions" : " regression",
             " at --fail-if-slower ", 100 * limit, "%"));
}

void sayProblems(const CompareResult &result) {
  auto tell = [](const std::string &name, const std::optional<Retiming> &retiming) {
    if (retiming && !retiming->problem.empty())
      say(concat(name, " could not be timed again: ", retiming->problem), Note::Level::Error);
  };
  for (const ComparedTask &pair : result.tasks)
    tell("task " + shortKey(pair.either().taskKey), pair.retiming);
  for (const ComparedProgram &pair : result.programs)
    tell(pair.either().source.label(), pair.retiming);
  if (!result.hasPairs())
    say("no task that matches has a winner in both runs");
}

class CompareCommand : public Command {
public:
  explicit CompareCommand(const Flags &flags) : Command(flags) {
    addSide("FIRST", request.first, request.firstDb, "The id of a run, or a database file");
    addSide("SECOND", request.second, request.secondDb, "The run or the file to set against it");
    addDatabase(flags, request.db);
    flags.add("--fail-if-slower", "PERCENT",
              "Exit with 1 where the second is slower by more than this, as in 5%, is wrong, or "
              "lacks something",
              [this](const std::string &text) { request.failIfSlower = parsePercentage(text); });
    flags.toggle("--retime", request.retime,
                 "Build both sides again, time them in turns here, and judge by that");
    addJobs(flags, request.jobs);
    addMachine(flags, request.machine);
    flags.text("--device", "TEXT", request.device,
               "Of a database's devices, the one whose name contains this");
    flags.choice<Precision>("--precision", request.precision, precisionWords(),
                            "Only what was tuned with this precision");
    addJson();
    addQuery(flags, request.model, request.task, csv);
  }

  int run() override {
    if (flags.isGiven("--db") && !request.firstDb.empty() && !request.secondDb.empty())
      throw InputError("--db is for two run ids, and these are two database files; leave it out");
    if (request.retime)
      catchInterrupts();
    const CompareResult result = compare(request, terminal());
    if (json)
      printAsJson(request, result);
    else if (csv)
      printAsCsv(result);
    else
      printAsTables(request, result);
    if (request.failIfSlower)
      sayVerdict(result, *request.failIfSlower);
    else
      sayProblems(result);
    return result.hasFailed() ? 1 : 0;
  }

private:
  void addSide(const char *name, std::int64_t &run, std::string &db, const char *help) {
    auto take = [name, &run, &db](const std::string &word) {
      if (word.find_first_not_of("+-0123456789") == std::string::npos)
        run = Flags::parseWhole(name, word, 1, INT64_MAX);
      else
        db = word;
    };
    flags.add(name, "RUN|FILE", help, take).required();
  }

  CompareRequest request;
  bool csv = false;
};

} // namespace

std::unique_ptr<Command> makeCompareCommand(const Flags &flags) {
  return std::make_unique<CompareCommand>(flags);
}

} // namespace lowtune::cli
