// Unroll-and-jam and vectorisation in one: runs a body for several independent points at once.
//
//   s = 0; for k { s += a[i, k] * b[k, j] }        for j in two groups of four lanes
//   =>  s0 = s1 = <0>; for k { s0 += <a[i, k]> * b[k, j:4]; s1 += <a[i, k]> * b[k, j + 4:4] }
//
// Any scalar body is accepted. What the points do not agree on, a loop's bounds or a condition, is
// done under a mask, group by group or lane by lane.
#pragma once

#include "core/Target.h"
#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The points that share one vector. Where there are fewer than lanes, the rest are switched off.
using Group = std::vector<Substitution>;

/// `count` points at which `var` counts up from `first`, with `others` the same in all.
Group consecutive(const Expr &var, const Expr &first, int64_t count,
                  const Substitution &others = {});

class Jam {
public:
  /// Each point has its own copy of the `replicated` arrays. On a GPU vectors must be aligned and
  /// cannot be masked.
  Jam(Symbols &symbols, TargetKind target, int64_t lanes, IdSet replicated);

  /// The n-th group of every call works on the same copies.
  Block operator()(const Block &body, const std::vector<Group> &groups);
  /// An expression that reads no replicated array, for one group.
  Expr operator()(const Expr &expr, const Group &group);

  /// Arrays that nothing writes while the kernel runs. A GPU may read more of them than it needs,
  /// and so take a shifted or padded vector out of two aligned ones.
  IdSet readOnly;

  /// The vector that a replicated scalar holds for a group.
  Expr read(ArrayId scalar, int group);
  Store write(ArrayId scalar, int group, const Expr &value);

private:
  class Lanes;
  ArrayId copyOf(ArrayId array, int group);
  Block run(llvm::ArrayRef<Stmt> block, llvm::ArrayRef<Lanes *> active);
  Block runStmt(const Stmt &stmt, llvm::ArrayRef<Lanes *> active);
  Block runLoop(const For &loop, llvm::ArrayRef<Lanes *> active);
  Block runBranch(const If &branch, llvm::ArrayRef<Lanes *> active);
  static Block runLaneByLane(const Stmt &stmt, llvm::ArrayRef<Lanes *> active);

  Symbols &symbols;
  bool onGpu;
  int lanes;
  IdSet replicated;
  std::map<std::pair<ArrayId, int>, ArrayId> copies;
};

/// The private arrays of a block.
IdSet privatesOf(llvm::ArrayRef<Stmt> block, const Symbols &symbols);

} // namespace lowtune::ir
