// From MLIR's loops over buffers to the loop IR.
#pragma once

#include "core/ir/Stmt.h"

#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace lowtune {

/// Lifts a func.func in the form of Imported::module. Its arguments, named by `names`, and its
/// results become the first arrays. Throws InputError for what the loop IR cannot express.
ir::Function liftProgram(mlir::Operation *function, llvm::ArrayRef<std::string> names);

/// Lifts the function of Task::source. The body is one Nest.
ir::Function liftTask(mlir::Operation *function);

} // namespace lowtune
