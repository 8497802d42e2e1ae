// The cards that --devices names.
#pragma once

#include "lowtune/Common.h"
#include "measure/cuda/CudaRunner.h"

namespace lowtune {

inline constexpr int mostDevices = 1024;

/// The first visible card where no devices are named. Throws InputError.
std::vector<Card> chooseCards(const std::optional<Devices> &devices, const GpuProbe &probe);

} // namespace lowtune
