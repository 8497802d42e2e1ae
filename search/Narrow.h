// Restricts a space to the knob values that the user asks for.
#pragma once

#include "core/Space.h"
#include "lowtune/values/Settings.h"

#include <span>

namespace lowtune {

/// Lines mean the same in both spaces. A knob that has none of the values asked for keeps all of
/// its own. The new default is a legal config near the old one; nothing where none can be found.
std::optional<Space> narrow(const Space &space, std::span<const KnobLimit> limits);

} // namespace lowtune
