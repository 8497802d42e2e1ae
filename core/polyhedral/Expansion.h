// Takes the private arrays out of a nest, since iterations that share one cannot be interleaved.
//
//   for i { s = c[i]; for k { s += a[i, k] }; c[i] = s / 2 }
//
// A scalar that ends in an element which nothing else touches meanwhile moves into that element.
// Any other private array is expanded: it gets a copy for each iteration.
//
//   =>  for i { for k { c[i] += a[i, k] }; c[i] = c[i] / 2 }
//   or  for i { s[i] = c[i]; for k { s[i] += a[i, k] }; c[i] = s[i] / 2 }
//
// An element into which all of a nest accumulates, as the best score of an alignment, would chain
// each row to the end of the one before. So each row gets a partial result, which is then expanded.
#pragma once

#include "core/analysis/Reduction.h"
#include "core/polyhedral/Isl.h"

namespace lowtune::polyhedral {

/// The nest as plain loops. Only bodies without loops keep their locals. Nothing if the copies
/// would take too much memory.
std::optional<ir::Block> expandPrivates(const ir::Nest &nest, ir::Symbols &symbols,
                                        Precision precision, isl::ctx context);

/// How a block accumulates into an element, if it does nothing else with it and the terms may come
/// in any order. Other subscripts of the array count as other elements.
std::optional<ir::Accumulator> accumulatorOf(const ir::Block &block, const ir::Address &element,
                                             ir::Symbols symbols, Precision precision);

} // namespace lowtune::polyhedral
