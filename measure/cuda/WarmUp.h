// Keeps a GPU busy until its clocks are steady.
#pragma once

#include "measure/cuda/Nvml.h"

#include <functional>

namespace lowtune::cuda {

/// Calls `work`, which leaves the GPU idle, in spells of `spellSeconds` and of one call at least.
/// It ends after a spell that changed neither clock by more than 2%, or after the first if the
/// clocks cannot be read. Clocks that never settle, as under a power cap, get 10 spells or 0.5 s.
void warmUp(const Nvml &nvml, double spellSeconds, const std::function<void()> &work);

} // namespace lowtune::cuda
