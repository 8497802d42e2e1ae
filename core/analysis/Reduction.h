// Loops whose iterations meet only in accumulators that can be combined in any order, or in the
// selections and scans of Recurrence.h.
#pragma once

#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

inline bool isScalar(ArrayId array, const Symbols &symbols) {
  return symbols.isPrivate(array) && symbols[array].size == 1;
}

/// A private scalar that a loop only ever combines other values into.
struct Accumulator {
  ArrayId array = 0;
  Opcode op = Opcode::AddF;
  Expr identity;

  Expr combine(const Expr &a, const Expr &b) const { return binary(op, a, b); }
  /// Whether the order of the terms changes the rounding.
  bool rounds() const { return op == Opcode::AddF || op == Opcode::MulF; }
};

/// The value that `op` leaves the other operand alone with; empty if it may not be reordered.
Expr identityOf(Opcode op, Scalar type);

/// How `body` accumulates into `array`; nothing if it uses the array in any other way.
std::optional<Accumulator> accumulatorIn(const Block &body, ArrayId array, const Symbols &symbols);

/// The accumulators of a loop of the kind Reduction; none for a Parallel one.
std::vector<Accumulator> accumulatorsOf(const For &loop, const Symbols &symbols);

/// Sets the kind of a For, and the reason for it. This shapes tasks and so their keys, and knows
/// only accumulators.
void classify(Stmt &loop, const Symbols &symbols, Precision precision);
/// The same for every loop of a task, where selections and scans are reductions too.
void classifyLoops(Block &block, const Symbols &symbols, Precision precision);

} // namespace lowtune::ir
