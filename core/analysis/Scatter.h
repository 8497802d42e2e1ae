// Loops whose iterations meet only in updates, of which some go through a subscript from data:
//
//   for i { count[label[i]] += 1; for d { sum[label[i], d] += x[i, d] } }
//
// Their iterations may run in any order, but not side by side unless they take copies of the arrays
// or atomic updates. So such a loop keeps the kind Sequential, and only the `scatter` families
// share it out.
#pragma once

#include "core/Target.h"
#include "core/analysis/Updates.h"

namespace lowtune::ir {

/// The arrays that such a loop updates; none for any other statement.
std::vector<UpdatedArray> scatterTargetsOf(const Stmt &stmt);

/// The loop with the kind and the reason that a user is shown: a scatter is a Reduction.
For asReported(const Stmt &loop, const Symbols &symbols, Precision precision);

/// A nest whose work is one such loop.
///
///   before; for each of `points` { if guard { for each of `loops`, and `column` { body } } };
///   after
struct Scatter {
  Block before, after; ///< Without loops. Only a nest of one point has them.
  /// The nest's own loops: no two of their points update one element.
  std::vector<Expr> points;
  Expr guard = boolean(true);
  /// Perfectly nested and in any order, without their bodies. Only the first and the last may have
  /// bounds that are not constant.
  std::vector<For> loops;
  /// If not empty, a parallel loop along which the updates are contiguous.
  Expr column;
  Block body;   ///< Its updates are normalised.
  IdSet locals; ///< Of the body.
  std::vector<UpdatedArray> targets;
  IdSet passed; ///< Private scalars that would pass between kernels, and so need global memory.

  static std::optional<Scatter> of(const Nest &nest, const Symbols &symbols, Precision precision);

  /// Roughly how often a target is updated.
  double updatesOf(const UpdatedArray &target) const;
  /// Roughly how often the body runs.
  double iterations() const;
};

} // namespace lowtune::ir
