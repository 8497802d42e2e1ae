#include "core/recipe/script/Rules.h"

#include "core/Error.h"
#include "core/recipe/pipeline/Combinations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

bool isBroken(const ScriptRule &rule, const std::vector<Formulas::Number> &values) {
  return values[rule.isReached] == 1 && values[rule.holds] != 1;
}

std::string demandOf(const ScriptSpace &space, const ScriptRule &rule) {
  return concat(rule.place, " requires ",
                rule.need.empty() ? space.formulas.print(rule.holds, space.knobs) : rule.need);
}

std::optional<std::string> settingsAgainst(const ScriptSpace &space, const ScriptRule &rule) {
  std::set<std::size_t> named = space.formulas.knobsOf(rule.holds);
  named.merge(space.formulas.knobsOf(rule.isReached));
  return settingsWhere(space.knobs, {named.begin(), named.end()}, [&](const Config &config) {
    return isBroken(rule, space.formulas.evaluate(config));
  });
}

} // namespace

std::optional<std::string> ScriptSpace::whyIllegal(const Config &config) const {
  const std::vector<Formulas::Number> values = formulas.evaluate(config);
  const auto rule = llvm::find_if(rules, [&](const ScriptRule &r) { return isBroken(r, values); });
  if (rule == rules.end())
    return std::nullopt;
  std::vector<std::string> settings;
  for (const std::size_t k : formulas.knobsOf(rule->holds))
    settings.push_back(knobs[k].name + "=" + toString(knobs[k].values[config.choices[k]]));
  return concat(demandOf(*this, *rule),
                values[rule->holds] ? "" : ", which divides by zero or overflows 64 bits",
                settings.empty() ? "" : "; the config has ", llvm::join(settings, " and "));
}

std::vector<Exclusion> ScriptSpace::exclusions() const {
  std::vector<Exclusion> found;
  for (const ScriptRule &rule : rules)
    if (std::optional<std::string> settings = settingsAgainst(*this, rule))
      found.push_back({.settings = std::move(*settings), .reason = demandOf(*this, rule)});
  return found;
}

} // namespace lowtune
