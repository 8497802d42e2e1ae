// Finds the data that a program cannot take harsh values in.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The arrays whose values can reach a subscript, a loop's bound or an integer division, or decide
/// whether something runs that could trap. In `if (x[i] > 0) y[count++] = z[i] / w[i]`, these are
/// x, count and w, and z too unless w is never written and so stays positive.
IdSet hazardousArrays(const Function &function);

} // namespace lowtune::ir
