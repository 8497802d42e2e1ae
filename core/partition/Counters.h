// Replaces the counters that a loop carries by their closed forms.
//
//   for i in 0..m {               k0 = k
//     for j in 0..8 {             for i in 0..m {
//       a[k] = 0; k = k + 1         k = k0 + 8*i; k1 = k
//     }                     =>      for j in 0..8 { k = k1 + j; a[k] = 0; k = k + 1 }
//   }                               k = k1 + 8
//                                 }
//                                 k = k0 + 8*max(m, 0)
//
// Forwarding and the removal of dead stores then leave a[k0 + 8*i + j]. A step may be any value
// that the loop does not change, plus a multiple of the loop's variable, as in a packed triangle.
// Closed forms wrap as the counter does.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

Block closeCounters(Block block, Symbols &symbols);

} // namespace lowtune::ir
