// Moves the elements that a loop updates into private scalars, where dependences allow it, so that
// the loop can be a reduction.
//
//   for j in 0..i { x[i] -= l[i, j] * x[j] }
//   =>  s = x[i]; reduction for j in 0..i { s -= l[i, j] * x[j] }; x[i] = s        since j < i
//
// A value that each iteration takes from the one before, as in y[i] = y[i - 1] + x[i], or looks up
// by a position, as in x[i] > x[k], moves into a scalar too, if that makes a scan or a selection.
//
// This comes after a task's key. What promoteAccumulators does before it shapes the key, and so
// stays with arrays of which a loop touches one element.
#pragma once

#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Promotes elements and classifies every loop. `facts` are indices that are at least 0 wherever
/// the block runs. No element is touched that the block would have left alone, so other threads may
/// work beside it.
void exposeReductions(Block &block, Symbols &symbols, Precision precision,
                      const std::vector<Expr> &facts = {});

/// The same, also for elements that are written under a condition, if no other point touches them.
void exposeReductions(Nest &nest, Symbols &symbols, Precision precision);

} // namespace lowtune::ir
