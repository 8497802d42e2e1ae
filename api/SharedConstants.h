// Keeps a program's weights out of the pipes to the workers.
#pragma once

#include "core/Plan.h"

namespace lowtune {

/// Moves the large constants that the plan holds itself into a file in memory, which workers map.
/// Otherwise each timing of a model would send them all again.
void shareConstants(Plan &plan);

} // namespace lowtune
