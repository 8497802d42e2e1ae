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

} // namespace lowtune
#pragma GCC visibility pop
