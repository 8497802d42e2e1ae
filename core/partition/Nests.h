// From loops in program order to kernels and the host loops around them.
#pragma once

#include "core/Alternatives.h"
#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Whether the loop's bounding box is known and is a fair stand-in for it. Bounds that are looked
/// up for each outer iteration, as the rows of a sparse matrix are, leave the box almost empty.
bool hasUsefulBox(const For &loop);

/// Splits loops, where that is legal, so that parallel loops come to be perfectly nested.
///
///   for i { a[i] = 0; for j { b[i, j] = 1 } }    =>    for i { a[i] = 0 }; for i, j { b[i, j] = 1
///   }
Block distribute(Block block, const Symbols &symbols, Precision precision);

/// Whether a For may run the first `at` statements of its body for all its iterations before it
/// runs the rest for any; and so also whether two such loops may become that one.
bool canSplit(const Stmt &stmt, std::size_t at);

/// Turns classified loops into Nests. Every loop of a perfect nest that no dependence crosses moves
/// outermost; one with varying bounds becomes its bounding box and a condition. A sequential loop
/// with parallel work inside stays, as a host loop whose bounds are constants or plain loads,
/// unless it is `owned`. That, and what has no parallel loop, becomes a Nest of one point.
///
///   for t { for c { y[t + 1, c] = y[t, c] } }    =>    nest c { for t { ... } }
Block formNests(Block block, Symbols &symbols, OwnedLoops owned);

/// The reason of a joined loop starts so, and goes on with the place of the loop that is gone.
inline constexpr std::string_view joinedNote = "it includes the loop at ";

/// Orders the loops of a nest by the strides of its output, and joins neighbouring loops that only
/// ever act as one, so that equal computations look equal.
void canonicalizeLoops(Nest &nest, Symbols &symbols);

} // namespace lowtune::ir
