// Test data for sizes that are known only at run time, where subscripts such as i*n + j and
// n - 1 - i are in bounds only because of how the sizes also bound the loops.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The greatest value that all sizes of such a task may have at once. Nothing for another scalar,
/// or for a task without such a subscript.
std::optional<int64_t> testSizeOf(ArrayId scalar, const Function &task);

} // namespace lowtune::ir
