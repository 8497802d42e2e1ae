// From a partitioned program to tasks and the plan that launches them.
#pragma once

#include "core/Error.h"
#include "core/Program.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A range from --arg takes a subscript out of bounds.
struct UnsafeRange : InputError {
  using InputError::InputError;
};

/// Fills in the plan, tasks and loops of a partitioned program. Equal tasks become one.
void extractTasks(const Function &program, Precision precision, Program &result);

/// Derives what the text of a task leaves out: the locals and the kind of each loop.
void analyzeTask(Function &task, Precision precision);

} // namespace lowtune::ir
