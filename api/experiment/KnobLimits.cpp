#include "api/experiment/KnobLimits.h"

#include "core/AlternativeSpace.h"
#include "core/Error.h"
#include "core/Suggest.h"
#include "lowtune/Tune.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

namespace lowtune {

bool isKeyword(const std::string &value) {
  return value == KnobLimit::usual || value == KnobLimit::any;
}

void addKnobLimit(std::vector<KnobLimit> &limits, const std::string &text) {
  const auto [name, values] = llvm::StringRef(text).split('=');
  if (values.trim().empty() || values.contains('='))
    throw InputError(concat("--knob takes one knob and its values, as in --knob tile0=16,32, not '",
                            text, "'; repeat it for each knob"));
  KnobLimit limit{name.trim().str(), {}, "--knob"};
  for (const llvm::StringRef value : llvm::split(values, ','))
    limit.values.push_back(value.trim().str());
  std::erase_if(limits, [&](const KnobLimit &other) { return other.name == limit.name; });
  limits.push_back(std::move(limit));
}

void pinAlternatives(std::vector<KnobLimit> &limits, const std::string &line) {
  const std::string whole = alternativeSpace().print(parseAlternativeConfig(line));
  for (const llvm::StringRef setting : llvm::split(whole, ','))
    addKnobLimit(limits, setting.str());
}

void checkKnobLimits(std::span<const KnobLimit> limits, std::span<const Space> spaces) {
  std::map<std::string, std::set<KnobValue>> known;
  for (const Space &space : spaces)
    for (const Knob &knob : space.knobs())
      known[knob.name].insert(knob.values.begin(), knob.values.end());
  if (known.empty())
    return;
  for (const Knob &knob : alternativeSpace().knobs())
    known[knob.name].insert(knob.values.begin(), knob.values.end());
  for (const KnobLimit &limit : limits) {
    if (!known.contains(limit.name) && limit.name != KnobLimit::others) {
      const auto names = llvm::make_first_range(known);
      throw InputError(concat(limit.origin, ": no task has a knob '", limit.name,
                              "' on this target; ",
                              suggest(limit.name, {names.begin(), names.end()}, "knobs")));
    }
    std::vector<std::string> values;
    if (const auto knob = known.find(limit.name); knob != known.end())
      for (const KnobValue &value : knob->second)
        values.push_back(toString(value));
    values.insert(values.end(), {KnobLimit::usual, KnobLimit::any});
    for (const std::string &value : limit.values)
      if (!llvm::is_contained(values, value))
        throw InputError(concat(limit.origin, ": no task has ", limit.name, "=", value, "; ",
                                suggest(value, values, "values")));
  }
}

std::vector<std::string> unmetLimits(std::span<const KnobLimit> limits, const Space &space) {
  std::vector<std::string> names;
  for (const Knob &knob : space.knobs()) {
    const auto limit = std::ranges::find(limits, knob.name, &KnobLimit::name);
    if (limit != limits.end() && llvm::none_of(limit->values, isKeyword) &&
        llvm::none_of(knob.values, [&](const KnobValue &value) {
          return llvm::is_contained(limit->values, toString(value));
        }))
      names.push_back(knob.name);
  }
  return names;
}

} // namespace lowtune
