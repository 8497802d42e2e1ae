#include "api/experiment/Sweep.h"

#include "core/Suggest.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace lowtune {
namespace {

using Entries = std::vector<std::pair<std::string, TomlValue>>;

constexpr std::size_t mostPrograms = 10'000;

/// A program while its arguments are chosen, one after the other.
struct Draft {
  std::vector<std::string> arguments;
  std::map<std::string, std::string> variables;
};

Entries latestOfEach(const Entries &entries) {
  Entries latest;
  for (const auto &entry : entries) {
    std::erase_if(latest, [&](const auto &other) { return other.first == entry.first; });
    latest.push_back(entry);
  }
  return latest;
}

class Expansion {
public:
  explicit Expansion(const Entries &sweep) : sweep(latestOfEach(sweep)) {}

  void add(const std::string &name, const TomlValue &values) {
    for (const Draft &draft : std::exchange(drafts, {}))
      for (const TomlValue &value : values.items())
        fill(draft, name + "=", value.word(), value);
  }

  std::vector<Draft> drafts{1};

private:
  /// `done` is the part of the argument before `rest`.
  void fill(Draft draft, std::string done, llvm::StringRef rest, const TomlValue &from) {
    while (rest.contains('{')) {
      const auto [plain, inside] = rest.split('{');
      if (!inside.contains('}'))
        from.refuse("a '{' is not closed");
      const std::string variable = inside.split('}').first.trim().str();
      if (!draft.variables.contains(variable)) {
        for (const TomlValue &value : valuesOf(variable, from).items()) {
          draft.variables[variable] = value.word();
          fill(draft, done, rest, from);
        }
        return;
      }
      done += plain.str() + draft.variables[variable];
      rest = inside.split('}').second;
    }
    done += rest;
    const auto [name, parts] = llvm::StringRef(done).split('=');
    for (const llvm::StringRef part : llvm::split(parts, ';'))
      draft.arguments.push_back((name + "=" + part.trim()).str());
    drafts.push_back(std::move(draft));
    if (drafts.size() > mostPrograms)
      from.refuse(concat("the sweep has more than ", mostPrograms, " combinations"));
  }

  const TomlValue &valuesOf(const std::string &variable, const TomlValue &from) const {
    std::vector<std::string> names;
    for (const auto &[name, values] : sweep) {
      if (name == variable)
        return values;
      names.push_back(name);
    }
    from.refuse(
        concat("[sweep] has no variable '", variable, "'; ",
               names.empty() ? "list its values there" : suggest(variable, names, "variables")));
  }

  const Entries sweep;
};

} // namespace

std::vector<std::vector<std::string>> expandSweep(const Entries &args, const Entries &sweep) {
  Expansion expansion(sweep);
  for (const auto &[name, values] : latestOfEach(args))
    expansion.add(name, values);
  std::vector<std::vector<std::string>> sets;
  sets.reserve(expansion.drafts.size());
  for (Draft &draft : expansion.drafts)
    sets.push_back(std::move(draft.arguments));
  return sets;
}

} // namespace lowtune
