// What the database keeps of a task in order to find others like it.
#pragma once

#include "core/Program.h"

namespace lowtune {

struct Outline {
  LoopForm form = LoopForm::Loops; ///< Tasks of different forms have nothing to teach each other.
  Scalar element = Scalar::F32;
  /// A digest of the task's source without its numbers: equal for one computation at any size.
  std::string structure;
  /// Of the parallel loops and of the others, outermost first.
  std::vector<double> parallelExtents, innerExtents;
  /// The hash of its recipe's text, or empty. Only tasks that agree in this have the same knobs.
  std::string recipe = {};
};

Outline outlineOf(const Program &program, std::size_t task);

/// It is 0 for equal outlines, and grows by 1 as a parallel loop doubles.
double distance(const Outline &a, const Outline &b);

} // namespace lowtune
