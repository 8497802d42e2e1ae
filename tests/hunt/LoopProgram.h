// Seeded loop programs with dependences, views, steps, triangular bounds, conditions, reductions,
// odd extents and values that pass between threads. Every subscript is in bounds, and nothing is
// read before it is set.
#pragma once

#include "core/Target.h"

namespace lowtune {

struct LoopProgram {
  std::string text;
  /// Floats come with strict precision, since a recurrence would magnify any reordering.
  Precision precision = Precision::Default;
};

LoopProgram generateLoopProgram(std::uint64_t seed);

} // namespace lowtune
