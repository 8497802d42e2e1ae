// What one iteration of a loop makes of its integer scalars, in terms of their values at its start.
//
//   t = k + 1; a[k] = x; k = t + n        k ends as k + 1 + n, so its step is n + 1
#pragma once

#include "core/analysis/Polynomial.h"
#include "core/ir/Size.h"

namespace lowtune::ir {

/// Of 8 bits or more.
bool isIntegerScalar(const Array &array);

class Evolution {
public:
  Evolution(const Block &body, const Symbols &symbols);

  /// Its loads give the values at the start. Empty where it is not known.
  Expr valueAtEnd(ArrayId scalar) const;
  bool isInvariant(const Expr &expr) const { return !expr->reads.intersects(written); }

  /// How far `value` lies above the scalar's start, modulo its width; nothing unless that is
  /// invariant.
  std::optional<Polynomial> offsetFrom(ArrayId scalar, const Expr &value) const;
  std::optional<Polynomial> stepOf(ArrayId scalar) const {
    return offsetFrom(scalar, valueAtEnd(scalar));
  }

  /// Where the scalar must start for the subscripts of every iteration to be in bounds.
  std::optional<IntRange> rangeInBounds(ArrayId scalar) const;

private:
  /// A scalar that is absent still has its value from the start.
  using State = std::map<ArrayId, Expr>;
  Expr valueIn(const State &state, ArrayId scalar) const;
  Expr evaluate(const Expr &expr, const State &state);
  void run(const Stmt &stmt, State &state);
  void runBranches(const If &branch, State &state);

  const Symbols &symbols;
  IdSet written;
  State last;
  std::vector<Address> subscripts; ///< Of the accesses that always run.
  Bulk bulk;
};

} // namespace lowtune::ir
