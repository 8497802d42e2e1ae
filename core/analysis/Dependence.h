// Whether iterations of a loop can touch the same element. Exact on affine indices, unless they
// compose more than two reshapes. FlatSubscripts.h takes products; any other index that depends on
// data may be anything in its range.
#pragma once

#include "core/analysis/Access.h"

namespace lowtune::ir {

/// Pairs of executions within one run of a statement. Loops outside it have the same value in both;
/// loops inside it have any.
class Dependences {
public:
  explicit Dependences(const Stmt &scope);

  /// The arrays through which two different values of `var` meet, with at least one writing.
  /// With none, the loop can be moved outermost and run in parallel. The first `proven`
  /// accesses are known not to meet each other.
  IdSet carriedBy(const Expr &var, const IdSet &ignored, std::size_t proven = 0) const;

  /// Whether `earlier` at one value of `var` can meet `later` at a greater one.
  bool meet(const Access &earlier, const Access &later, const Expr &var) const;

  /// By how much `var` is then greater, if that is always the same.
  std::optional<int64_t> distance(const Access &earlier, const Access &later,
                                  const Expr &var) const;

  const std::vector<Access> &accesses() const { return all; }

private:
  std::vector<Access> all;
  IdSet inner;   ///< Variables of the loops in scope.
  IdSet written; ///< Arrays that change within the scope.
};

/// Whether these indices can all be at least 0 at one moment.
bool mayAllHold(llvm::ArrayRef<Expr> facts);

/// The locals of every loop in a block.
IdSet localsOf(llvm::ArrayRef<Stmt> block);

/// The arrays that keep the iterations of a For in order.
IdSet carriedArrays(const Stmt &loop);

/// Whether no point of the nest touches what another writes. That is known of its first
/// `proven` statements alone.
bool isParallel(const Nest &nest, const Symbols &symbols, std::size_t proven = 0);

} // namespace lowtune::ir
