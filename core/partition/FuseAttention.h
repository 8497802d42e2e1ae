// Joins two products and the softmax between them into one kernel, with no score matrix.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Leaves each attention of the program as the nest that core/analysis/Attention.h draws.
void fuseAttention(Function &program);

} // namespace lowtune::ir
