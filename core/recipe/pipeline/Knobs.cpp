// What pipelines and transform scripts share about their knobs.
#include "core/recipe/Recipe.h"

#include "llvm/ADT/StringExtras.h"

namespace lowtune {
namespace {

/// Changes so many of the knobs from `first` on, the last ones first.
bool findByChanging(const Space &space, Config &config, std::size_t first, int changes,
                    int &attempts) {
  if (changes == 0)
    return attempts-- > 0 && !space.whyIllegal(space.canonical(config));
  for (std::size_t k = space.knobs().size(); k-- > first && attempts > 0;) {
    for (config.choices[k] = 1; config.choices[k] < std::ssize(space.knobs()[k].values);
         ++config.choices[k])
      if (findByChanging(space, config, k + 1, changes - 1, attempts))
        return true;
    config.choices[k] = 0;
  }
  return false;
}

Config withEarlierValues(const Space &space, Config config) {
  for (int &choice : config.choices) {
    const int legal = choice;
    for (choice = 0; choice < legal && space.whyIllegal(space.canonical(config));)
      ++choice;
  }
  return config;
}

} // namespace

Space withFirstLegalDefault(std::vector<Knob> knobs, Space::Constraint constraint) {
  constexpr int mostChanges = 3, mostSamples = 8;
  Config config{std::vector<int>(knobs.size())};
  const Space draft(knobs, config, constraint);
  int attempts = 20'000;
  bool isFound = false;
  for (int changes = 0; changes <= mostChanges && !isFound; ++changes)
    isFound = findByChanging(draft, config, 0, changes, attempts);
  std::mt19937_64 random(0); // NOLINT(bugprone-random-generator-seed): the answer must be stable.
  for (int i = 0; i < mostSamples && !isFound; ++i) {
    config = withEarlierValues(draft, draft.sample(random));
    isFound = !draft.whyIllegal(draft.canonical(config));
  }
  return {std::move(knobs), draft.canonical(config), std::move(constraint)};
}

std::string valueNameFor(std::string_view text) {
  std::string name;
  bool isAfterGap = false;
  for (const char c : text) {
    if (!llvm::isAlnum(c) && c != '_' && c != '.' && c != '-') {
      isAfterGap = !name.empty();
      continue;
    }
    if (std::exchange(isAfterGap, false))
      name += llvm::isDigit(name.back()) && llvm::isDigit(c) ? 'x' : '_';
    name += c;
  }
  return name.empty() ? "none" : name;
}

} // namespace lowtune
