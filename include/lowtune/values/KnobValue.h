// One value of a knob.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#pragma GCC visibility push(default)
namespace lowtune {

/// Numbers are ordered; words are not.
using KnobValue = std::variant<std::int64_t, std::string>;
std::string toString(const KnobValue &value);

/// What a constraint of a recipe takes out of its space.
struct Exclusion {
  std::string settings; ///< "tile=4|16", or "some of tile and unroll".
  std::string reason;
};

} // namespace lowtune
#pragma GCC visibility pop
