// The innermost pieces of a polyhedral schedule, which each target turns into code in its own way.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::polyhedral {

/// A perfect nest around one statement. Its Parallel loops may stand anywhere. The others form a
/// chain: they come back to the one element that the statement stores, and its other loads read
/// nothing that the box writes. Bounds are affine in the loops before them.
struct Box {
  ir::Expr guard;
  std::vector<ir::For> loops; ///< Outermost first, without their bodies.
  ir::Block body;
  /// Where the scheduler wants them: the most iterations that each loop has at once.
  std::vector<std::int64_t> widths = {};
};

class BoxScheduler {
public:
  virtual ~BoxScheduler() = default;

  /// The positions of the loops in the order in which `write` wants them. Those of the chain have
  /// to keep their order among themselves.
  virtual std::vector<int> order(const Box &box) const = 0;
  virtual ir::Block write(Box box) const = 0;
  virtual bool wantsWidths() const { return false; }
};

inline bool isParallel(const ir::For &loop) { return loop.kind == ir::LoopKind::Parallel; }

inline constexpr int scatterWeight = 8;
/// The accesses that a vector or a warp along the loop would gather, or with more weight scatter. A
/// chain keeps its element in a register.
int gapsAlong(const ir::For &loop, const Box &box, bool hasChain);

/// The loop of a chain around its store, with the element in a scalar.
ir::Block promoted(ir::For depth, const ir::Store &store, ir::Symbols &symbols);

/// The first and the last value of a variable.
struct Span {
  ir::Expr var, first, last;
};

/// A bound of an index over a span, by interval arithmetic.
ir::Expr extremeOf(const ir::Expr &index, const Span &span, bool greatest);

/// `body` inside loops that have none yet, outermost first.
inline ir::Block inLoops(llvm::ArrayRef<ir::For> loops, ir::Block body) {
  for (ir::For loop : llvm::reverse(loops)) {
    if (body.empty())
      break;
    loop.body = std::exchange(body, {});
    body.emplace_back(std::move(loop));
  }
  return body;
}

} // namespace lowtune::polyhedral
