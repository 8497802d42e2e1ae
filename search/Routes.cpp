#include "search/Routes.h"

#include <algorithm>

namespace lowtune {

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
