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
};

class BoxScheduler {
public:
  virtual ~BoxScheduler() = default;

  /// The positions of the loops in the order in which `write` wants them. Those of the chain have
  /// to keep their order among themselves.
  virtual std::vector<int> order(const Box &box) const = 0;
  virtual ir::Block write(Box box) const = 0;
};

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
