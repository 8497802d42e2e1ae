// The loop IR as text, which Parse.h reads back. docs/loop-ir.md has the grammar.
//
//   argument a: f32[4096]
//   result sums: f32[64]
//   private priv2: f32
//
//   nest x0 in 0..64 {
//     priv2 = 0.0
//     reduction for k1 in 0..64 {
//       priv2 = priv2 + a[64*x0 + k1]
//     }
//     sums[x0] = priv2
//   }
//
// The text holds all that decides the generated code. It leaves out the values of constants, and
// has what serves only messages, such as locations, in comments.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

std::string print(const Function &function);

/// One statement of `function` on one line, without its blocks, for a message. It may be invalid.
std::string printHead(const Stmt &stmt, const Function &function);

} // namespace lowtune::ir
