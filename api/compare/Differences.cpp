#include "api/compare/Differences.h"

#include "core/Json.h"

#include "llvm/Support/FormatVariadic.h"

#include <set>
#include <toml++/toml.h>

namespace lowtune {
namespace {

namespace json = llvm::json;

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

} // namespace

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

} // namespace lowtune
