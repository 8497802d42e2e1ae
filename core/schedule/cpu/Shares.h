// How the threads share a loop whose iterations may differ in cost. Eight rows, on two threads:
//
//   nonzeros in the row    9  7  1  1  2  1  2  1
//   even                   0  0  0  0  1  1  1  1
//   interleaved            0  0  1  1  0  0  1  1        in runs, here of two
//   nonzeros               0  0  1  1  1  1  1  1        a bisection of the offsets, in each call
#pragma once

#include "core/schedule/Family.h"

namespace lowtune::ir {

enum class Balance : std::uint8_t { Even, Interleaved, Nonzeros };

struct SharedLoop {
  Expr var, begin, end;
  /// If not empty: the number of the first nonzero of iteration `var`, and the end of its last.
  Expr firstNonzero = {}, lastNonzero = {};

  /// Takes those from `inner`, if that is a sparse row which only `var` chooses. It has to run in
  /// every iteration, and nothing may write its offsets.
  void weighBy(const For &inner);
};

/// The default is by nonzeros where there are any, and else interleaved if `isUneven`.
Setting<Balance> declareBalance(Knobs &knobs, const std::string &name, const SharedLoop &loop,
                                bool isUneven, const Condition &condition);

/// Gets the bounds of a run of iterations.
using RunBody = llvm::function_ref<Block(const Expr &begin, const Expr &end)>;

/// The runs of one thread. `thread` is the variable that counts all `threads`, or one of its
/// values.
Block forEachRun(const SharedLoop &loop, Balance balance, const Expr &thread, int64_t threads,
                 Symbols &symbols, RunBody body);

} // namespace lowtune::ir
