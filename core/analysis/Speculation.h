// What may be evaluated even where the program would not have evaluated it.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Whether a scalar neither divides integers nor loads out of bounds, for any values of its
/// variables within their ranges.
inline bool isHarmless(const Expr &scalar, const Symbols &symbols) {
  bool harmless = !mayTrap(scalar);
  walk(scalar, [&](const Expr &expr) {
    if (const auto *load = expr.as<Load>())
      harmless &= IntRange{0, symbols[load->array].size - 1}.contains(load->index->range);
    return harmless;
  });
  return harmless;
}

} // namespace lowtune::ir
