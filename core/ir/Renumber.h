// Numbers variables by their order, so that code which differs in nothing else becomes equal.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Moves the variables of the loops out of the way of those that another Symbols hands out.
void shiftLoops(Block &block);
/// Gives the loops new variables, in the order in which they appear.
void renumberLoops(Block &block, Symbols &symbols);

/// A kernel by itself. It is the same whichever task and config it came from.
struct CanonicalKernel {
  std::string text;
  std::vector<ArrayId> arrays; ///< The global ones that it uses, in the order of the text.
};
CanonicalKernel canonicalKernel(ScheduledKernel kernel, const Symbols &symbols);

} // namespace lowtune::ir
