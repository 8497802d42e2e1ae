#include "core/recipe/pipeline/Combinations.h"

#include "llvm/ADT/StringExtras.h"

#include <map>
#include <set>

namespace lowtune {

bool forEachCombination(const std::vector<Knob> &knobs, const std::vector<int> &some,
                        llvm::function_ref<void(const Config &)> visit) {
  constexpr std::int64_t most = 1 << 16;
  std::int64_t count = 1;
  for (const int k : some) {
    count *= std::ssize(knobs[k].values);
    if (count > most)
      return false;
  }
  Config config{std::vector<int>(knobs.size())};
  for (std::int64_t number = 0; number < count; ++number) {
    std::int64_t rest = number;
    for (const int k : llvm::reverse(some)) {
      config.choices[k] = static_cast<int>(rest % std::ssize(knobs[k].values));
      rest /= std::ssize(knobs[k].values);
    }
    visit(config);
  }
  return true;
}

std::optional<std::string> settingsWhere(const std::vector<Knob> &knobs,
                                         const std::vector<int> &some,
                                         llvm::function_ref<bool(const Config &)> isBroken) {
  std::map<int, std::set<int>> choices; // Of each knob, those that occur where the rule is broken.
  std::size_t broken = 0;
  const bool isKnown = forEachCombination(knobs, some, [&](const Config &config) {
    if (!isBroken(config))
      return;
    ++broken;
    for (const int k : some)
      choices[k].insert(config.choices[k]);
  });
  if (isKnown && broken == 0)
    return std::nullopt;

  std::vector<std::string> names, settings;
  std::size_t combinations = 1;
  for (const int k : some) {
    const Knob &knob = knobs[k];
    auto spell = [&](int choice) { return toString(knob.values[choice]); };
    combinations *= choices[k].size();
    names.push_back(knob.name);
    if (choices[k].size() < knob.values.size())
      settings.push_back(knob.name + "=" + llvm::join(llvm::map_range(choices[k], spell), "|"));
  }
  if (!isKnown || combinations != broken)
    return "some values of " + llvm::join(names, ", ");
  if (settings.empty())
    return names.empty() ? "every config" : "every value of " + llvm::join(names, ", ");
  return llvm::join(settings, " with ");
}

} // namespace lowtune
