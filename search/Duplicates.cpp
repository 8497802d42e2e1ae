#include "search/Duplicates.h"

#include <algorithm>

namespace lowtune {

bool skipsDuplicates(const SearchSettings &settings, std::int64_t trials, std::int64_t skipped) {
  constexpr std::int64_t mostPerTrial = 3;
  const bool optimises = settings.strategy == "model" || settings.strategy == "evolution";
  return optimises && settings.knobs.empty() && skipped < mostPerTrial * trials;
}

bool isDetour(const Space &space, std::span<const KnobLimit> limits, const Config &config,
              const Config &tried) {
  bool differs = false;
  for (const char *name : {"conversion", "indexing"}) {
    const std::optional<std::size_t> knob = space.find(name);
    if (!knob || config.choices[*knob] == tried.choices[*knob])
      continue;
    if (std::ranges::any_of(limits, [&](const KnobLimit &limit) {
          return limit.name == name || limit.name == KnobLimit::others;
        }))
      return false;
    differs = true;
  }
  return differs;
}

} // namespace lowtune
