// The values through which the counter of a while loop goes.
//
// Integers wrap, so `i < n` with i += 3 may pass the top of its type and go round before it ends.
// A loop is counted only where that is ruled out, or where it would then never end at all: a step
// that is a power of two comes back to the same values.
#pragma once

#include "core/analysis/Evolution.h"
#include "core/analysis/Facts.h"

namespace lowtune::ir {

/// The loop goes on while this holds. The operands are scalars that the iteration sets.
struct LoopTest {
  IntPredicate predicate = IntPredicate::Ne;
  ArrayId left = 0, right = 0;
};

/// The test holds once for each index in begin, begin + step, ... below `end`, and then fails.
struct TripCount {
  ArrayId counter = 0;
  Expr begin, end;
  int64_t step = 1;
  /// Before the test, the counter has the low bits of origin + direction * index.
  Expr origin = 0;
  int64_t direction = 1;
};

/// Or why the loop is not counted. `startOf` gives the value of a scalar before the loop.
std::variant<TripCount, std::string> countTrips(const Evolution &iteration, const LoopTest &test,
                                                llvm::function_ref<Expr(ArrayId)> startOf,
                                                const Facts &facts, const Symbols &symbols);

} // namespace lowtune::ir
