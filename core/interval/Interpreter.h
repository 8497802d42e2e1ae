// Runs plain loops on values that are known only in part.
#pragma once

#include "core/interval/IntervalReference.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Runs a program, or some points of a task, on `inputs`, which hold its external arrays. A program
/// or a point that takes more than `mostSteps` operations gives no results.
std::vector<AllowedResult> interpret(const Function &function, Precision precision,
                                     std::span<const Bytes> inputs, int64_t mostSteps);

} // namespace lowtune::ir
