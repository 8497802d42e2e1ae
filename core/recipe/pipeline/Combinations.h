// Goes through the values of a few knobs, for pipelines and transform scripts alike.
#pragma once

#include "core/Space.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace lowtune {

/// Visits each combination of values of the knobs at the places `some`, the last changing fastest.
/// The others have their first value. False, with no visit, where there are too many.
bool forEachCombination(const std::vector<Knob> &knobs, const std::vector<int> &some,
                        llvm::function_ref<void(const Config &)> visit);

/// Where a rule on those knobs is broken: "tile=4|8 with route=scf" if that says it all, else "some
/// values of tile, route". Nothing where it always holds.
std::optional<std::string> settingsWhere(const std::vector<Knob> &knobs,
                                         const std::vector<int> &some,
                                         llvm::function_ref<bool(const Config &)> isBroken);

} // namespace lowtune
