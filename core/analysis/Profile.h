// What checking a task needs to know of it.
#pragma once

#include "core/Program.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Scalar operations and accesses in one run of a block; loops count with their typicalTrips.
double operationsIn(llvm::ArrayRef<Stmt> block);

/// The integers that `array` may hold for the subscripts that depend on it to stay in bounds, or
/// that make a loop which it bounds run in full. Nothing where any integer will do. Floats with a
/// range are positive.
std::optional<IntRange> testRangeOf(ArrayId array, const Function &task);

/// Whether a subscript that always runs is certain to be out of bounds where `array` holds an end
/// of `values`.
bool leavesBounds(ArrayId array, IntRange values, const Function &task);
/// The widest range for which it is not, sought from inside `values` or from 0 or 1.
std::optional<IntRange> widestSafeRange(ArrayId array, IntRange values, const Function &task);

/// The arrays whose values bound a loop or decide a guard; not those that only index such an array.
IdSet steeringArrays(const Function &task);

/// Sets the buffers, counters and figures of `description` from the task's code.
void profile(const Function &task, Task &description);

} // namespace lowtune::ir
