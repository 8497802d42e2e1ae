// Tells the configs that only take another route to code that has been tried. Routes give other
// code too often to be pinned, so this is known only once a config is compiled.
#pragma once

#include "core/Space.h"
#include "lowtune/values/Settings.h"

#include <span>

namespace lowtune {

/// Of two configs of lowtune's own schedules that give the same code: whether they differ in their
/// route, and the user has not asked to compare those routes.
bool isDetour(const Space &space, std::span<const KnobLimit> limits, const Config &config,
              const Config &tried);

} // namespace lowtune
