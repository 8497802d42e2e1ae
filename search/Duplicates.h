// Tells which of the configs that give code already tried are worth no trial.
#pragma once

#include "core/Space.h"
#include "lowtune/values/Settings.h"

#include <span>

namespace lowtune {

/// Whether a duplicate can be passed over, after so many trials and so many that were. A search
/// that surveys a space, or the knobs that the user named, wants a row for each config. The limit
/// ends the search of a large space with few distinct codes.
bool skipsDuplicates(const SearchSettings &settings, std::int64_t trials, std::int64_t skipped);

/// Of two configs of lowtune's own schedules that give the same code: whether they differ in their
/// route, and the user has not asked to compare those routes. No search wants a row for both.
bool isDetour(const Space &space, std::span<const KnobLimit> limits, const Config &config,
              const Config &tried);

} // namespace lowtune
