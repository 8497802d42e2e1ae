#include "lowtune/Compare.h"

#include "api/Requests.h"
#include "core/Json.h"
#include "db/Database.h"
#include "db/Standings.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>
#include <toml++/toml.h>

namespace lowtune {
namespace {

namespace json = llvm::json;
using Outcome = ComparedTask::Outcome;

/// A run that adds nothing to a task ends with the timing of an earlier one.
bool isShared(const Winner &first, const Winner &second) {
  return first.setup == second.setup && first.taskKey == second.taskKey &&
         first.config == second.config && first.micros == second.micros;
}

void judge(ComparedTask &task) {
  if (!task.first || !task.second) {
    task.outcome = task.first ? Outcome::OnlyFirst : Outcome::OnlySecond;
    return;
  }
  const Winner &first = *task.first, &second = *task.second;
  if (second.micros != 0)
    task.speedup = first.micros / second.micros;
  if (isShared(first, second)) {
    task.outcome = Outcome::Shared;
    return;
  }
  // The runs did not take turns, so nothing cancels: this spans both intervals.
  if (task.speedup && first.interval && second.interval && second.interval->low != 0)
    task.speedupInterval = {first.interval->low / second.interval->high,
                            first.interval->high / second.interval->low};
  std::optional<Interval> range = task.speedupInterval;
  if (first.setup.estimated) // It does not vary.
    range = Interval{task.speedup.value_or(1), task.speedup.value_or(1)};
  if (range)
    task.outcome =
        range->low > 1 ? Outcome::Faster : (range->high < 1 ? Outcome::Slower : Outcome::Tie);
}

/// What only an experiment file can set.
void addExperiment(const RunRecord &run, json::Object &facts) try {
  const toml::table experiment = toml::parse(run.experiment);
  for (const char *section : {"knobs", "measure"})
    if (const toml::table *table = experiment[section].as_table())
      for (const auto &[name, value] : *table) {
        std::ostringstream text = textStream();
        text << toml::json_formatter(value);
        facts[concat(section, ".", name.str())] = llvm::cantFail(json::parse(text.str()));
      }
} catch (const toml::parse_error &error) {
  throw InputError(concat("the experiment of run ", run.id, " is damaged: ", error.what()));
}

/// Its circumstances and its settings, by name.
json::Object factsOf(const RunRecord &run) {
  json::Object facts;
  llvm::Expected<json::Value> settings = json::parse(run.settings);
  if (!settings)
    throw InputError(concat("the settings of run ", run.id,
                            " are damaged: ", llvm::toString(settings.takeError())));
  if (json::Object *object = settings->getAsObject())
    facts = std::move(*object);
  addExperiment(run, facts);
  for (auto &[name, value] : toJson(run.setup))
    facts[name] = std::move(value);
  facts["status"] = jsonText(run.status);
  return facts;
}

std::vector<RunDifference> differencesOf(const RunRecord &firstRun, const RunRecord &secondRun) {
  json::Object first = factsOf(firstRun), second = factsOf(secondRun);
  std::set<std::string> names;
  for (const json::Object *facts : {&first, &second})
    for (const auto &fact : *facts)
      names.insert(fact.first.str());
  std::vector<RunDifference> differences;
  for (const std::string &name : names)
    if (first[name] != second[name])
      differences.push_back(
          {name, llvm::formatv("{0}", first[name]), llvm::formatv("{0}", second[name])});
  return differences;
}

std::vector<ComparedTask> pairUp(const CompareRequest &request, const Standings &standings,
                                 const RunRecord &firstRun, const RunRecord &secondRun) {
  const Database database(request.db, Database::Access::Read);
  std::vector<ComparedTask> pairs;
  std::map<std::string, std::size_t> positions;
  auto add = [&](const RunRecord &run, std::optional<Winner> ComparedTask::*side) {
    for (const TaskUse &task : standings.tasks({request.task, request.model, run.id})) {
      const std::optional<Winner> standing = database.winner({.setup = run.setup}, task.key);
      if (!standing)
        continue;
      for (Winner &winner : standings.ranking(*standing, {run.id}, 1)) {
        const auto [found, isNew] = positions.emplace(standings.sourceOf(task.key), pairs.size());
        (isNew ? pairs.emplace_back() : pairs[found->second]).*side = std::move(winner);
      }
    }
  };
  add(firstRun, &ComparedTask::first);
  add(secondRun, &ComparedTask::second);
  llvm::for_each(pairs, judge);
  return pairs;
}

} // namespace

CompareResult compare(const CompareRequest &request, const Control &control) {
  const ApiCall call(control);
  const Standings standings(request.db);
  const RunRecord first = standings.run(request.first), second = standings.run(request.second);
  if (first.setup.estimated != second.setup.estimated)
    throw InputError(concat("run ", first.id, " is ", first.setup.evidence(), " and run ",
                            second.id, " is ", second.setup.evidence(),
                            ", and an estimate says nothing beside a measurement; compare two runs "
                            "with --emulate, or two without"));
  return {{first.id, first.startedAt, first.setup},
          {second.id, second.startedAt, second.setup},
          differencesOf(first, second),
          pairUp(request, standings, first, second)};
}

} // namespace lowtune
