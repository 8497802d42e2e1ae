// Privatises a scratch array that outlives its loops, as an argument does. The last iteration
// copies its own out.
//
//   for i {                                for i local own {
//     for p { row[p] = f(a[i], p) }   =>     for p { own[p] = f(a[i], p) }
//     for p { a[i, p] = row[p] }             for p { a[i, p] = own[p] }
//   }                                        if i is the last { for p { row[p] = own[p] } }
//                                          }
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Only where nothing else keeps the loop in order.
void privatizeWithLastValues(Block &block, Symbols &symbols);

} // namespace lowtune::ir
