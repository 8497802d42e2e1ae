// Seeded loop programs with dependences, views, steps, triangular bounds, conditions, reductions,
// odd extents and values that pass between threads. Every subscript is in bounds, nothing is read
// before it is set, and every op is defined for all data.
#pragma once

#include "tests/hunt/Writer.h"

namespace lowtune {

/// Floats come with strict precision and with ops that have one right result, since a recurrence
/// would magnify any difference.
GeneratedProgram generateLoopProgram(std::uint64_t seed);

} // namespace lowtune
