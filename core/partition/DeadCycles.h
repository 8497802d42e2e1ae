// Removes private values that are read only to update themselves.
//
// torch-mlir's softmax finds where the maximum of a row lies, and never uses that:
//
//   for k {                                     reduction for k {
//     at = select(x[k] > most, k, at)      =>     most = maximumf(x[k], most)
//     most = maximumf(x[k], most)               }
//   }
//
// Liveness keeps `at`, since the next iteration reads it, and with it the loop runs in order.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

void removeDeadCycles(Block &body, const Symbols &symbols);

} // namespace lowtune::ir
