// What test data needs to know of loops that feed floats back into their own arithmetic, as
// factorisations, solves and recursive filters do. Free of MLIR headers.
#pragma once

#include "core/Program.h"

namespace lowtune {

struct Recurrence {
  /// For each buffer, the length of a row where it is subscripted as a matrix; otherwise 0.
  std::vector<std::int64_t> columns;
  /// It divides, and reads the diagonal of a matrix.
  bool hasPivots = false;
};

/// Nothing where no loop runs in order. A program's has its external buffers.
std::optional<Recurrence> recurrenceOf(const Task &task);
std::optional<Recurrence> recurrenceOf(const Program &program);

} // namespace lowtune
