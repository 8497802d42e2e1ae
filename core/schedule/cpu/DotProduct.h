// Products of bf16 and of small integers, for the instructions that multiply several neighbours
// along K in each lane. Those neighbours are packed into a word, and a step of K is a word:
//
//   a[m, 0..4]  |a0 a1 a2 a3|a0 a1 a2 a3| ...     broadcast
//   b[0..4, n]  |b0 b1 b2 b3|b0 b1 b2 b3| ...     for columns n, n + 1, ...
//   c[m, n]     |  += a.b   |  += a.b   | ...
//
// vpdpbusd wants one operand unsigned and one signed, so B may be shifted by 128. That shift and
// the zero points are constant along K, and come out of the sum, which wraps as the loops' does:
//
//   sum (a + x)(b + y)  =  sum ab  +  y sum a  +  x sum (b + y)
#pragma once

#include "core/schedule/cpu/MicroKernel.h"

namespace lowtune::ir {

/// An operand as `narrow`, widened, plus an offset that is constant along K.
struct Factor {
  Expr narrow;
  bool isUnsigned = false;
  Expr offset = {}; ///< Empty for none.
};

struct DotProduct {
  Intrinsic instruction = Intrinsic::DotBf16;
  Factor left, right;

  /// Nothing unless the processor has an instruction that gives what the precision allows.
  static std::optional<DotProduct> of(const Contraction &product, const Problem &problem);

  /// The steps of K in a word.
  int64_t group() const { return instruction == Intrinsic::DotU8S8 ? 4 : 2; }

  /// The contraction of the narrow values, whose epilogue makes up for the rest. Adds the kernels
  /// that this needs to `kernels`.
  Contraction onNarrowValues(Contraction product, const Problem &problem,
                             std::vector<ScheduledKernel> &kernels, Symbols &symbols) const;
  /// The operands of that contraction, once flattened, in words.
  Operand a(const Contraction &flat) const;
  Operand b(const Contraction &flat) const;
};

class DotMicroKernel : public MicroKernel {
public:
  /// While the condition `needsWidening` holds, bf16 is multiplied as f32.
  DotMicroKernel(DotProduct product, Expr needsWidening)
      : product(std::move(product)), needsWidening(std::move(needsWidening)) {}

  Block multiply(MicroTile &tile, const PanelSource &a, const PanelSource &b, const Expr &steps,
                 Prefetcher prefetch, Symbols &symbols) const override;

private:
  Expr update(const Expr &sums, const Expr &left, const Expr &right) const;

  DotProduct product;
  Expr needsWidening;
};

} // namespace lowtune::ir
