// The alternatives as knobs, and a setting of them as a config line. See docs/alternatives.md.
#pragma once

#include "core/Alternatives.h"
#include "core/Space.h"

namespace lowtune {

/// In the order in which `tune` settles them.
const Space &alternativeSpace();

/// A knob that the line omits takes its default. Throws InputError.
Config parseAlternativeConfig(const std::string &line);
Alternatives parseAlternatives(const std::string &line);

} // namespace lowtune
