// Holds the knobs that the user pins or narrows against the tasks that there are.
#pragma once

#include "search/Narrow.h"

namespace lowtune {

/// Whether a value of a limit stands for others, as `default` does.
bool isKeyword(const std::string &value);

/// Throws InputError for a knob or a value that none of the spaces has.
void checkKnobLimits(std::span<const KnobLimit> limits, std::span<const Space> spaces);

/// The knobs of the space that have none of the values asked for.
std::vector<std::string> unmetLimits(std::span<const KnobLimit> limits, const Space &space);

} // namespace lowtune
