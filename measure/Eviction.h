// Takes buffers out of the processor's caches, as the other layers of a large model do.
#pragma once

#include "core/Plan.h"
#include "runtime/Team.h"

namespace lowtune {

/// Of the buffers that a call of the plan uses: those in `cold`, and those prepared from them.
std::vector<int> buffersToEvict(const Plan &plan, std::span<const int> cold);

using Regions = std::vector<std::span<const std::byte>>;

/// The team shares the work, which also keeps its helpers awake, as they are within a call.
void evict(const Regions &regions, LowtuneTeam &team);

} // namespace lowtune
