// --retime: times both sides of each pair again, in turns.
#pragma once

#include "api/compare/Pairing.h"

namespace lowtune {

/// Gives each complete pair of the result its `retiming`, and a speedup and an interval from that.
/// Throws InputError where a side cannot run here, or lacks its inputs.
void retime(const CompareRequest &request, const Sides &sides, const Pairs &pairs,
            CompareResult &result);

} // namespace lowtune
