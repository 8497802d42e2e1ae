// Arrays that a block fills before it reads them, element by element.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Whether the block writes every element, and reads none of the values from before. Unlike
/// liveness, it sees that of a loop which reads back just the element that it has written:
///
///   for p { row[p] = 0; for s { row[p] += x[s, p] } }
bool isScratch(ArrayId array, const Block &block, const Symbols &symbols);

} // namespace lowtune::ir
