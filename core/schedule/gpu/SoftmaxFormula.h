// The arithmetic of an online softmax on a GPU. A row keeps its peak so far. Its weights are powers
// relative to that peak, and what it has summed is rescaled when the peak grows.
//
//   weights    score                  a weight
//   f32        any                    exp(score - peak)
//   16 bits    any                    2^((score - peak) * log2(e) + bias)
//   16 bits    product * scale        2^(product * c - shift)
//
// In the last form c is scale * log2(e), the peak is that of the products, and the shift is
// peak * c - bias. It takes one fma and one ex2 for each score. ex2 flushes what is subnormal, so
// the bias lifts the weights toward the top of their type. It cancels in the end.
#pragma once

#include "core/analysis/Attention.h"

namespace lowtune::ir {

/// A score, split at the conditions on indices that hide keys, as in a causal mask or a window.
struct BoundedScore {
  /// Indices of the query and the key. The key is hidden unless all are at least 0.
  std::vector<Expr> bounds;
  /// The score and the mask where they are. The mask is empty if it then hides nothing.
  Expr score, mask;

  static BoundedScore of(const Attention &attention);
};

/// How many numbers of a 16-bit type stand for a weight. It is one if the program rounds the
/// weights to that type. Otherwise a weight is the sum of its rounded value and of the rounded
/// remainders, and the values are multiplied by each.
int64_t weightTermsFor(const Attention &attention, Scalar weightType);

class SoftmaxFormula {
public:
  /// `score` is a function of `attention.product`. The weights are rounded to `weightType`.
  SoftmaxFormula(const Attention &attention, const Expr &score, Scalar weightType);

  /// What the peak is taken of: the score, or the bare product.
  const Expr &argument() const { return measured; }
  Expr weight(const Expr &argument, const Expr &peak) const;
  Expr rescaling(const Expr &oldPeak, const Expr &newPeak) const;
  /// What the sums of a row are multiplied by at last. It is NaN where they cannot be trusted.
  Expr normalization(const Expr &peak, const Expr &total) const;

  const Scalar weightType;
  const int64_t weightTerms;

private:
  /// Finite, also for a peak of -inf.
  Expr shift(const Expr &peak) const;

  bool guardsEmptyRows;
  double bias;
  std::optional<double> scale;
  Expr measured;
};

} // namespace lowtune::ir
