// How a tie is broken: by the finals, and again when an earlier run's winner is asked for.
#pragma once

#include <string>
#include <utility>

namespace lowtune {

/// A variant that takes at most this many times as long as the fastest ties with it.
inline constexpr double negligibleRatio = 1.01;

/// The least wins, whatever the seed: fewest knobs off their default, then by name. Both are config
/// lines.
std::pair<std::size_t, std::string> precedence(const std::string &config,
                                               const std::string &defaultConfig);

} // namespace lowtune
