// Frees the space of stored input files.
#pragma once

#include "lowtune/values/Upkeep.h"

namespace lowtune {

/// Drops all but each path's latest edit, or with `allInputs` every file. A dry run works on a
/// copy. Throws InputError for a missing or damaged database.
Pruned prune(const std::string &path, bool allInputs, bool dryRun);

} // namespace lowtune
