// Keeps MLIR's one-shot analysis fast on long programs.
//
// For each operand it compares every read with every write of the tensors that may share its
// buffer, and walks back along their definitions. So a chain of n insert_slice takes n^4 steps, and
// a tensor with n uses takes n^2. It does not look through a memref, so a set can be cut there
// without a copy, if nothing else still needs the buffer:
//
//   %t16 = insert_slice %s into %t15            %t16 = insert_slice %s into %t15
//                                        =>     %m = to_buffer %t16
//                                               %u = to_tensor %m restrict writable
//   %t17 = insert_slice %r into %t16            %t17 = insert_slice %r into %u
//
// Where something may, the cut is a copy. A tensor with many uses is cut likewise, and each few
// uses get a to_tensor of their own, which is not writable.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// Leaves small sets alone. The function's tensor arguments must not be writable.
void splitAliasSets(mlir::func::FuncOp function);

} // namespace lowtune
