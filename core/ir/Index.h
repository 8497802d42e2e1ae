// Index arithmetic, simplified with the ranges of its variables.
#pragma once

#include "core/ir/Expr.h"

namespace lowtune::ir {

/// Ranges saturate here; a range that touches it says nothing on that side.
inline constexpr int64_t unbounded = int64_t{1} << 62;
constexpr bool isBounded(IntRange range) { return -unbounded < range.lo && range.hi < unbounded; }

Expr variable(VarId id, IntRange range);
/// The number of values of a loop variable.
inline int64_t extentOf(const Expr &var) {
  return isBounded(var->range) ? var->range.hi - var->range.lo + 1 : unbounded;
}
int64_t extentOf(llvm::ArrayRef<Expr> vars);
/// The values that a loop over [begin, end) may take.
IntRange rangeOfLoop(const Expr &begin, const Expr &end);
IdSet idsOf(llvm::ArrayRef<Expr> vars);

std::optional<int64_t> asConstant(const Expr &index);

/// Any index as a constant plus multiples of indices that are not sums.
Linear linear(const Expr &index);
Expr sum(const Linear &form);

Expr operator+(const Expr &a, const Expr &b);
Expr operator-(const Expr &a, const Expr &b);
Expr operator*(const Expr &a, int64_t factor);
/// Opaque to the analysis unless one side is constant.
Expr product(const Expr &a, const Expr &b);
/// Rounded down; the divisor is positive.
Expr operator/(const Expr &a, int64_t divisor);
Expr operator%(const Expr &a, int64_t divisor);
inline Expr ceilDiv(const Expr &a, int64_t divisor) { return (a + (divisor - 1)) / divisor; }
constexpr int64_t ceilDiv(int64_t a, int64_t divisor) { return (a + divisor - 1) / divisor; }
constexpr int64_t roundUp(int64_t a, int64_t multiple) { return ceilDiv(a, multiple) * multiple; }
Expr minimum(const Expr &a, const Expr &b);
Expr maximum(const Expr &a, const Expr &b);

/// end - begin, taken inside a minimum and a maximum, where the variables that they share cancel.
Expr difference(const Expr &end, const Expr &begin);

Expr nonNegative(const Expr &index);
inline Expr less(const Expr &a, const Expr &b) { return nonNegative(b - a - 1); }
inline Expr equal(const Expr &a, const Expr &b) {
  return both(nonNegative(a - b), nonNegative(b - a));
}
/// The conditions that `condition` is the conjunction of.
llvm::SmallVector<Expr> conjuncts(const Expr &condition);
/// Their conjunction, keeping only the tightest of bounds that differ by a constant.
Expr allOf(llvm::ArrayRef<Expr> conditions);

Expr fromIndex(const Expr &index);
/// An integer value, sign-extended, as an index. Arithmetic that is affine and cannot wrap becomes
/// index arithmetic; the rest stays opaque.
Expr toIndex(const Expr &value);
/// A comparison of such integers as a condition on indices; empty where it is not one.
Expr compareAsIndices(IntPredicate predicate, const Expr &a, const Expr &b);

bool isMultipleOf(const Expr &index, int64_t factor);
/// How far an index moves when `var` grows by one; nothing where that is not constant.
std::optional<int64_t> strideOf(const Expr &index, const Expr &var);

/// Values for `vars`, outermost first, that count through them as `flat` counts from 0.
Substitution unflatten(llvm::ArrayRef<Expr> vars, const Expr &flat);

} // namespace lowtune::ir
