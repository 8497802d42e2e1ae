// Indices with their products multiplied out. The loop IR keeps a product of two indices opaque;
// here `(i + 1) * n + j` is i*n + n + j.
#pragma once

#include "core/ir/Index.h"

#include <vector>

namespace lowtune::ir {

/// Over the atoms of indices. Coefficients wrap at 64 bits.
class Polynomial {
public:
  using Monomial = std::vector<Expr>; ///< Sorted factors; none for the constant.

  Polynomial() = default;
  /// With the atoms of the index as they are.
  explicit Polynomial(const Expr &index);

  /// Equal to the index modulo 2^bits: it sees through integer arithmetic of that many bits or
  /// more. Atoms for which `varies` is false stay whole.
  static Polynomial expand(const Expr &index, int bits,
                           llvm::function_ref<bool(const Expr &)> varies);

  const std::map<Monomial, int64_t> &terms() const { return coefficients; }
  int degree() const;
  Expr index() const;

  friend Polynomial operator+(Polynomial a, const Polynomial &b);
  friend Polynomial operator*(const Polynomial &a, const Polynomial &b);
  friend Polynomial operator*(const Polynomial &a, int64_t factor) {
    return a * Polynomial(factor);
  }
  friend Polynomial operator-(const Polynomial &a, const Polynomial &b) { return a + b * -1; }

  /// The quotient and the remainder.
  std::pair<Polynomial, Polynomial> dividedBy(const Expr &atom) const;
  /// The greatest number that divides every coefficient, and the polynomial without it.
  std::pair<int64_t, Polynomial> withoutContent() const;
  Polynomial substitute(const Expr &atom, const Polynomial &value) const;

private:
  void add(Monomial monomial, int64_t coefficient);

  std::map<Monomial, int64_t> coefficients; ///< None is 0.
};

/// The low bits of an index, as a value of an integer type.
Expr truncated(const Expr &index, Scalar type);

} // namespace lowtune::ir
