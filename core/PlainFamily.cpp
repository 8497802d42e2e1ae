#include "core/PlainFamily.h"

#include <algorithm>

namespace lowtune {

static constexpr const char *familyKnob = "schedule";

bool isPlain(const Space &space, const Config &config) {
  const std::optional<std::size_t> knob = space.find(familyKnob);
  return knob && space.knobs()[*knob].values[config.choices[*knob]] == KnobValue(plainFamily);
}

std::optional<Config> plainConfigOf(const Space &space) {
  const std::optional<std::size_t> knob = space.find(familyKnob);
  if (!knob)
    return std::nullopt;
  const std::vector<KnobValue> &families = space.knobs()[*knob].values;
  const auto found = std::ranges::find(families, KnobValue(plainFamily));
  if (found == families.end())
    return std::nullopt;
  Config config = space.defaultConfig();
  config.choices[*knob] = static_cast<int>(found - families.begin());
  return space.whyIllegal(config) ? std::nullopt : std::optional(space.canonical(config));
}

Space withDefaultFor(const Task &task, const Space &schedules) {
  const std::optional<Config> plain =
      task.source.starts_with(asWrittenMark) ? plainConfigOf(schedules) : std::nullopt;
  if (!plain)
    return schedules;
  return {schedules.knobs(), *plain,
          [schedules](const Config &config) { return schedules.whyIllegal(config); }};
}

} // namespace lowtune
