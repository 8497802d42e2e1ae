// The ways in which front ends write a softmax, and the masks in its scores.
//
//   exp(s - peak) / sum                                      torch-mlir, JAX, TOSA
//   exp(s - max(peak, lowest)) / max(sum, 1)                 zeros where all scores are -inf
//   select(all(s == -inf), 0, exp(s - peak) / sum)           the same, from PyTorch
//   select(isnan(w), 0, w)                                   the same, from ONNX
#pragma once

#include "core/analysis/Attention.h"

namespace lowtune::ir {

struct Softmax {
  Expr score;
  bool guardsEmptyRows = false;

  /// Nothing unless `weight` is a softmax over the keys, with these statistics.
  static std::optional<Softmax> of(const Expr &weight,
                                   llvm::ArrayRef<Attention::Statistic> statistics);
};

/// Attention::mask of a score.
Expr maskOf(const Expr &score, ArrayId product);

/// A value without the conversions between float types that stand around it.
Expr unrounded(Expr value);

/// The value of a float constant, also behind conversions.
std::optional<double> numberOf(const Expr &value);

} // namespace lowtune::ir
