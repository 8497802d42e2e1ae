// From indices and conditions of the loop IR to isl's functions and sets, and back.
#pragma once

#include "core/ir/Stmt.h"
#include "core/polyhedral/Isl.h"

namespace lowtune::polyhedral {

using ir::Expr;

/// What isl's parameters stand for: indices that stay the same while a set is scanned.
struct Parameters {
  std::vector<Expr> values; ///< Empty for one whose loop is still to come.

  static isl::id idOf(isl::ctx context, int parameter);
  /// A function, or a constraint's left side, that has only parameters.
  Expr indexOf(const isl::aff &function) const;
  /// Whether they lie in a set that has only parameters.
  Expr conditionOf(const isl::set &set) const;
};

/// The iterations of some loops, with one dimension for each.
class IterationSpace {
public:
  /// What reads `written` is not affine. New parameters are added to `parameters`.
  IterationSpace(isl::ctx context, llvm::ArrayRef<Expr> loops, const ir::IdSet &written,
                 const ir::Symbols &symbols, Parameters &parameters);

  /// Both give null for what is not affine in the loops and the parameters.
  isl::pw_aff functionOf(const Expr &index) const;
  isl::set setOf(const Expr &condition) const;

  /// The points within the ranges of the loops at which no fact is negative. A fact that is not
  /// affine is left out.
  isl::set pointsWhere(llvm::ArrayRef<Expr> facts) const;

private:
  isl::pw_aff constant(int64_t value) const;
  isl::pw_aff parameterFor(const Expr &index) const;
  isl::pw_aff sumOf(const ir::Linear &form) const;

  isl::space space;
  std::vector<Expr> loops;
  const ir::IdSet &written;
  const ir::Symbols &symbols;
  Parameters &parameters;
};

/// The ranges of the parameters.
isl::set contextOf(isl::ctx context, const Parameters &parameters);

/// A set's constraints. Each is a function that is 0, or not negative.
struct Constraint {
  isl::aff function;
  bool isEquality = false;

  isl::set asSet() const;
};
std::vector<Constraint> constraintsOf(const isl::basic_set &set);

/// By how many dimensions a set is thinner than its space.
std::size_t equalitiesOf(const isl::set &set);

} // namespace lowtune::polyhedral
