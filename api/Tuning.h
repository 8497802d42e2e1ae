// What `recheck` takes from `tune`.
#pragma once

#include "lowtune/Tune.h"

namespace lowtune {

/// Tunes the request's sources as they stand, and tries only default configs and stale winners.
TuneResult tuneWithoutSearch(const TuneRequest &request);

} // namespace lowtune
