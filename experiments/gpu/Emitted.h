// Reads back what `lowtune emit --format cubin` and `--format ptx` wrote.
#pragma once

#include "core/Artifact.h"

namespace lowtune::suite {

/// Reads STEM.cubin, STEM.ptx or both, with the plan and the constants. The PTX serves where the
/// driver takes no cubin. Host loops are refused.
Artifact readEmitted(const std::string &stem);

} // namespace lowtune::suite
