#include "core/recipe/script/Rules.h"

#include "core/Error.h"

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

/// Counts through the settings of some knobs. False after the last.
bool advance(Config &config, const std::set<std::size_t> &some, const std::vector<Knob> &knobs) {
  return llvm::any_of(some, [&](std::size_t k) {
    config.choices[k] = (config.choices[k] + 1) % static_cast<int>(knobs[k].values.size());
    return config.choices[k] != 0;
  });
}

/// "tile=4|16" where those values say it all, else "some of tile and unroll". Nothing where the
/// rule always holds.
std::optional<std::string> settingsAgainst(const ScriptSpace &space, const ScriptRule &rule) {
  constexpr int mostTries = 1 << 16;
  std::set<std::size_t> named = space.formulas.knobsOf(rule.holds);
  named.merge(space.formulas.knobsOf(rule.isReached));

  // The values of each knob that occur where the rule is broken.
  std::map<std::size_t, std::set<int>> guilty;
  Config config{std::vector<int>(space.knobs.size())};
  int tries = 0, broken = 0;
  for (bool more = true; more; more = advance(config, named, space.knobs) && ++tries < mostTries) {
    if (!isBroken(rule, space.formulas.evaluate(config)))
      continue;
    ++broken;
    for (const std::size_t k : named)
      guilty[k].insert(config.choices[k]);
  }
  if (broken == 0 && tries < mostTries)
    return std::nullopt;

  double combinations = 1;
  std::vector<std::string> names, terms;
  for (const std::size_t k : named) {
    const Knob &knob = space.knobs[k];
    const auto spell = [&](int choice) { return toString(knob.values[choice]); };
    combinations *= static_cast<double>(guilty[k].size());
    names.push_back(knob.name);
    if (guilty[k].size() < knob.values.size())
      terms.push_back(knob.name + "=" + llvm::join(llvm::map_range(guilty[k], spell), "|"));
  }
  if (tries == mostTries || combinations != broken)
    return "some of " + llvm::join(names, " and ");
  return terms.empty() ? "every config" : llvm::join(terms, " with ");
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
