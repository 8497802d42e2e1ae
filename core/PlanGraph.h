// Which plans run as a CUDA graph. The tuner and emitted libraries go by this one rule.
#pragma once

#include "core/Plan.h"

namespace lowtune {

/// A graph takes memory and time to build for each launch, and a longer one gains little.
inline constexpr std::int64_t mostGraphLaunches = 4096;

/// Whether a host loop among the steps takes a bound or its condition from a buffer.
bool readsBack(std::span<const Step> steps);

/// The kernel nodes of a call's graph; 0 for a plan that is launched kernel by kernel, because it
/// reads back, or has one launch or too many.
std::int64_t graphLaunches(const Plan &plan);

} // namespace lowtune
