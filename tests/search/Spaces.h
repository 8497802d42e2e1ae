// Made-up spaces.
#pragma once

#include "core/Space.h"

namespace lowtune {

inline Knob numbers(const std::string &name, std::int64_t count) {
  Knob knob{name, {}, {}};
  for (std::int64_t i = 0; i < count; ++i)
    knob.values.emplace_back(i);
  return knob;
}

/// 3 configs with route=plain, and 3 x 4 - 1 with route=tiled.
inline Space smallSpace() {
  Knob tile = numbers("tile", 4);
  tile.condition = Condition::is("route", {"tiled"});
  return Space({{"route", {"plain", "tiled"}, {}}, tile, numbers("unroll", 3)}, {{0, 2, 1}},
               [](const Config &config) {
                 return config == Config{{1, 3, 2}} ? std::optional<std::string>("too big")
                                                    : std::nullopt;
               });
}

inline Space largeSpace() {
  return Space({numbers("a", 40), numbers("b", 40)}, {{0, 0}},
               [](const Config &) { return std::nullopt; });
}

} // namespace lowtune
