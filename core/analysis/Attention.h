// Recognises attention from its accesses: two products, and a softmax over the keys between them.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// A nest that computes, for one query at each point,
///
///   nest batch, queries {
///     for key     { product = sum over depth of q * k;  s[key] = score(product) }
///     peak = max over key of s
///     for key     { w[key] = exp(s[key] - peak) / sum over key of exp(s[key] - peak) }
///     for channel { result = sum over key of w[key] * v;  after(result) }
///   }
///
/// All sums start at zero and are f32. Between its steps the nest may round to narrower types,
/// which a schedule need not do, except within `score`.
struct Attention {
  /// The loops of the nest: those that `k` or `v` vary with, and the rest. So heads that share
  /// their keys count as queries. Either list may be empty.
  std::vector<Expr> batch, queries;
  Expr key, depth, channel; ///< The variables of the inner loops, which count from 0.

  /// Any f32 expressions: q(batch, queries, depth), k(batch, key, depth), v(batch, key, channel).
  Expr q, k, v;
  /// A private f32 scalar. `score` is an f32 of it, of the nest's loops and of `key`.
  ArrayId product = 0;
  Expr score;
  /// What masks add to the score, as an f32 of the nest's loops and `key`; empty without one. It is
  /// -inf or very low where a key is hidden. While the product is within 1e15 of zero, the score is
  /// at most `mask` + 1e25, and is -inf where `mask` is.
  Expr mask;

  /// The type that the weights are rounded to before they meet `v`.
  Scalar weightType = Scalar::F32;
  /// What a query gets whose scores are all -inf: weights of zero, or else of NaN.
  bool guardsEmptyRows = false;

  /// A private f32 scalar, and the statements that take it. They have no loops, and read nothing
  /// that the nest writes before them but `result`.
  ArrayId result = 0;
  Block after;

  /// A private scalar that combines a term of each key, as the peak and the sum do.
  struct Statistic {
    ArrayId array = 0;
    Opcode op = Opcode::AddF;
    Expr start, term;
  };
  /// The softmax as it is written: in order, and in terms of `product` and of those before.
  std::vector<Statistic> statistics;
  Expr weight;
  Block finish; ///< `after`, with the division by the sum where the program leaves that to the end.

  static std::optional<Attention> of(const Nest &nest, const Symbols &symbols);

  /// The same computation with exactly one loop in `batch` and one in `queries`.
  Attention flattened(Symbols &symbols) const;
  /// `score` of another product, which is a scalar.
  Expr scoreOf(const Expr &value) const;

  /// An index of the nest's loops, from which on every key's mask is -inf whatever the data, as
  /// under a causal mask. It is the number of keys where no such bound is known.
  Expr keyEnd() const;

  /// One query by plain loops, with no array longer than the channels. A schedule that skips keys
  /// or divides last calls it for the queries whose results came out infinite or NaN.
  Block plainly(Symbols &symbols) const;
};

} // namespace lowtune::ir
