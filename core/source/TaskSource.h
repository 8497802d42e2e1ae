// Writes Task::source: a task as an MLIR function of plain loops.
//
//   func.func @task(%arg0: memref<8xf32>, %arg1: memref<8xf32>) {
//     affine.parallel (%arg2) = (0) to (8) {
//       %0 = affine.load %arg0[-%arg2 + 7] : memref<8xf32>
//       affine.store %0, %arg1[%arg2] : memref<8xf32>
//     }
//     return
//   }
//
// A task's key is the digest of this text, so every byte of it is part of the identityVersion of
// core/Identity.h. That is why lowtune writes it itself: version 1 is what MLIR 22 prints, and
// stays so under any other MLIR. New constructs may be added; the spelling of these may not change.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

inline constexpr const char *taskFunctionName = "task";
/// On an index argument of a task: the least, a typical and the greatest value of a host counter.
inline constexpr const char *counterAttribute = "lowtune.counter";
/// On a memref argument of a task: see Array::isFixed.
inline constexpr const char *fixedAttribute = "lowtune.fixed";

/// The task's body is one Nest of scalar code. The function takes its external arrays, and then its
/// counters.
std::string sourceOf(const Function &task);

} // namespace lowtune::ir
