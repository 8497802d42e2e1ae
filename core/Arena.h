// Places buffers of a plan in one block of memory.
#pragma once

#include "core/Plan.h"

namespace lowtune {

struct Arena {
  /// For each buffer of the plan; nothing for one that lies elsewhere.
  std::vector<std::optional<std::int64_t>> offsets;
  std::int64_t bytes = 0;
};

/// Places the buffers that `holds` selects. Temporaries that are never live together share space.
Arena layOutArena(const Plan &plan, std::int64_t alignment,
                  const std::function<bool(const Buffer &)> &holds);

} // namespace lowtune
