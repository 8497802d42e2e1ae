// Makes one product of several that share an input, as those for Q, K and V do.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

void joinProducts(Function &program);

} // namespace lowtune::ir
