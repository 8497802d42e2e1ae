// The two products of StagedAttention, for a thread: scores += Q K, and sums += weights V.
#pragma once

#include "core/schedule/gpu/StagedAttention.h"
#include "core/schedule/gpu/ThreadSoftmax.h"

namespace lowtune::ir {

class AttentionProducts {
public:
  virtual ~AttentionProducts() = default;

  virtual SoftmaxLayout layout() const = 0;
  virtual Block multiplyKeys(const ThreadSoftmax &softmax, const StagedOperand &q,
                             const StagedOperand &k) const = 0;
  /// A barrier follows it.
  virtual Block shareWeights(const ThreadSoftmax & /*softmax*/) const { return {}; }
  virtual Block multiplyValues(const ThreadSoftmax &softmax, const StagedOperand &v) const = 0;

  static std::unique_ptr<AttentionProducts> of(const StagedAttentionShape &shape,
                                               const Expr &thread, Symbols &symbols);
};

} // namespace lowtune::ir
