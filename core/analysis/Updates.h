// Stores that combine a term into an element. They may run in any order where nothing else touches
// their array. Each is brought to the form `a[i] = op(a[i], term)`:
//
//   h[b] = h[b] - x                      =>  h[b] = h[b] + -x
//   h[b] = select(c, h[b] * x, h[b])     =>  h[b] = h[b] * select(c, x, 1)
//   s = h[b]; for k { s += x[k] }; h[b] = s
//                                        =>  s = 0; for k { s += x[k] }; h[b] = h[b] + s
//   p = x > h[b]; if p { h[b] = x }      =>  h[b] = maxsi(h[b], x)              for integers
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// An array that is only ever updated, and always by one associative and commutative operation.
struct UpdatedArray {
  ArrayId array = 0;
  Opcode op = Opcode::AddF;
  Expr identity;

  /// Whether the order of the terms changes the rounding.
  bool rounds() const { return op == Opcode::AddF || op == Opcode::MulF; }
  /// The condition under which a term counts, and what it then is.
  std::pair<Expr, Expr> guardOf(const Expr &term) const;
  /// op(old, term). It keeps the bits of `old` where a condition switches the term off.
  Expr combine(const Expr &old, const Expr &term) const;
  /// Whether a value's bits differ from those of the identity.
  Expr differsFromIdentity(const Expr &value) const;
};

/// Brings the stores to `array` to the form above. Gives nothing, and leaves the loop alone, if it
/// uses the array in any other way.
std::optional<UpdatedArray> normalizeUpdates(For &loop, ArrayId array);

using UpdateRewriter =
    llvm::function_ref<Block(const UpdatedArray &target, const Expr &index, const Expr &term)>;
/// Replaces each normalised update of one of `targets`.
Block rewriteUpdates(Block block, llvm::ArrayRef<UpdatedArray> targets, UpdateRewriter rewriter);

} // namespace lowtune::ir
