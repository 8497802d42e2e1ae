// How large expressions and kernels may grow.
//
// An expression is a DAG, but an affine subscript is written out as a tree, and a value that both
// sides of a Cond need is computed in each. So one that is small in memory may give code of any
// size. Whatever builds expressions by substitution stops at the limits here, and leaves the rest
// in memory or to another kernel.
//
// Task keys depend on these limits, though only those of programs that reach them.
#pragma once

#include "core/ir/Stmt.h"

#include "llvm/ADT/DenseMap.h"

namespace lowtune::ir {

/// Whether an index has too many nodes as a tree. One that is made of a value counts as a leaf.
bool isSprawling(const Expr &index);

/// Kernels are not fused if their sizeOf adds up to more.
inline constexpr int64_t kernelSizeLimit = 512;

/// Its stores, loads, operations and Conds, each as often as it is written out. A loop or a branch
/// counts as several. Counting stops soon after `most`.
int64_t sizeOf(llvm::ArrayRef<Stmt> block, int64_t most = kernelSizeLimit);

/// Whether a subscript or a condition in it is sprawling.
bool hasSprawlingIndex(llvm::ArrayRef<Stmt> block);

/// Whether one loop may keep all of these arrays private. That leaves room for one more in the
/// 512 KiB of a GPU's thread.
bool fitPrivateMemory(const IdSet &arrays, const Symbols &symbols);

/// Finds the values that should be kept in a scalar rather than become part of another: those that
/// are too deep to recurse on, and those whose conditionals multiply their code. It remembers the
/// nodes that it has seen, so asking after each step of a chain takes linear time.
class Bulk {
public:
  bool isUnwieldy(const Expr &value);

private:
  /// The most nodes, and the most Conds, on a path down from a node.
  struct Depth {
    int nodes = 0, conditionals = 0;
  };
  Depth depthOf(const Expr &expr);

  llvm::DenseMap<Digest, Depth> known;
};

} // namespace lowtune::ir
