// The micro-kernel for a GPU's ordinary cores: each thread keeps a small tile of C in registers,
// and adds an outer product to it in each step of K.
#pragma once

#include "core/schedule/gpu/ThreadProduct.h"

namespace lowtune::ir {

/// How the threads divide M or N of the block's tile. They take turns in runs that each reads as
/// one vector. With two threads, eight positions for each, and runs of four:
///
///   t0 t0 t0 t0 t1 t1 t1 t1 t0 t0 t0 t0 t1 t1 t1 t1
struct ThreadAxis {
  int64_t threads = 1, count = 1; ///< Threads along this axis, and positions for each.
  OperandTraits traits;

  /// Of a read from shared memory. More than four lanes would hold too many registers once widened.
  int64_t widest() const { return std::min<int64_t>(4, chunkBytes / byteSize(traits.element)); }
  /// A K-major operand is read in vectors along K instead.
  int64_t run() const { return traits.isKMajor ? 1 : std::min(count, widest()); }
  Expr position(const Expr &thread, int64_t i) const {
    return (thread + i / run() * threads) * run() + i % run();
  }

  /// `lanes` of the thread's values from its i-th on, widened as `operand` widens them.
  Expr read(const StagedOperand &staged, const Expr &operand, const Expr &stage, const Expr &thread,
            int64_t i, int64_t k, int64_t lanes, const Symbols &symbols) const;
};

class SimtProduct : public ThreadProduct {
public:
  /// `element` is the accumulator's.
  SimtProduct(ThreadAxis m, ThreadAxis n, int64_t tileK, Scalar element)
      : m(m), n(n), tileK(tileK), element(element) {}

  AccumulatorLayout layout(const Expr &thread) const override;
  Block multiply(const Contraction &product, const StagedOperand &a, const StagedOperand &b,
                 const StagedStep &step, const Expr &thread, ArrayId accumulators,
                 Symbols &symbols) const override;

private:
  /// A thread's number along M and along N.
  std::pair<Expr, Expr> coordinates(const Expr &thread) const;

  ThreadAxis m, n;
  int64_t tileK;
  Scalar element;
};

} // namespace lowtune::ir
