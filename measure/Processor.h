// Whether this computer can run the code of a CPU target.
#pragma once

#include "core/Target.h"

#include <optional>

namespace lowtune {

/// The first feature that the target's code may use and this processor lacks: "avx512f". Nothing
/// for a CUDA target.
std::optional<std::string> missingFeature(const Target &target);

/// Throws InputError, naming the feature, where one is missing. Call it before any code runs.
void requireProcessorFor(const Target &target);

} // namespace lowtune
