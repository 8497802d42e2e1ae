// Updates of one element that other threads may update at the same time.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// a[i] = op(a[i], term) as one step, which orders no other access. That is one instruction, or
/// `bySwap` a loop around a compare-and-swap, which computes as ordinary code does.
inline Call atomicUpdate(ArrayId array, const Expr &index, Opcode op, const Expr &term,
                         bool bySwap) {
  return {.intrinsic = Intrinsic::AtomicUpdate,
          .addresses = {{array, index}},
          .args = {binary(op, load(array, term->type, index), term)},
          .immediates = {bySwap ? 1 : 0}};
}

/// Whether an update with it can do without `bySwap`.
inline bool hasAtomicInstruction(Opcode op) {
  using enum Opcode;
  return llvm::is_contained({AddF, AddI, AndI, OrI, XOrI, MaxSI, MinSI, MaxUI, MinUI}, op);
}

} // namespace lowtune::ir
