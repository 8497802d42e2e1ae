// A nest as a static control part (SCoP): statements, each with the set of iterations in which it
// runs, and the dependences between those instances.
//
//   for i in 0..n { for k in 0..i { x[i] -= a[i, k] * x[k] }; x[i] /= a[i, i] }
//
//   S0[i, k] : 0 <= k < i < n        S0[i, k] -> S0[i, k'] : k < k'      the chain of x[i]
//   S1[i]    : 0 <= i < n            S0[i, k] -> S1[i]
//                                    S1[k]    -> S0[i, k]
//
// Every two instances that touch one element, with one writing it, are a dependence, also where a
// third overwrites the element between them. So a store under a condition on data needs no care.
#pragma once

#include "core/Target.h"
#include "core/polyhedral/Affine.h"

namespace lowtune::polyhedral {

struct Statement {
  std::vector<Expr> loops;
  ir::Block body; ///< It has no loops. Its private arrays carry nothing in or out.
  isl::set domain;
  int position = 0; ///< In the text. The pieces of a statement whose domain was split share one.
  /// Of one that combines terms into an element, where they may come in any order.
  std::optional<ir::Opcode> combiner = {};
  double instances = 0; ///< Roughly.

  /// Of its stores to shared arrays, the one whose subscript has the most loops.
  const ir::Store &result(const ir::Symbols &symbols) const;
  /// Whether it is one store, which loops that only its other loads depend on update.
  bool accumulates() const;
};

/// The instances of `to` that have to follow instances of `from`.
struct Dependence {
  int from = 0, to = 0;
  isl::map all;
  /// Without chains: those of one store that only meet in the element which both update, and those
  /// of two statements that have the same combiner.
  isl::map unchained;
};

struct Scop {
  /// Nothing if a loop's bounds are not affine, or if the nest is past the limits on size.
  static std::unique_ptr<const Scop> of(const ir::Nest &nest, const ir::Symbols &symbols,
                                        Precision precision);

  Context context;
  ir::Symbols symbols; ///< With the arrays that stand for private ones.
  Parameters parameters;
  std::vector<Statement> statements;
  std::vector<Dependence> dependences;
};

} // namespace lowtune::polyhedral
