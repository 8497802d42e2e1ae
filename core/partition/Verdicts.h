// What `space` says of each loop. Every loop that runs in order has a reason.
#pragma once

#include "core/Target.h"
#include "core/ir/Stmt.h"
#include "lowtune/values/Computation.h"

namespace lowtune::ir {

/// The loops of an analysed task: those of its nest, then the rest in the order of its text.
/// `inProgram` is the nest that it was cut from.
std::vector<LoopVerdict> verdictsOn(const Nest &nest, const Nest &inProgram, const Symbols &symbols,
                                    Precision precision);

/// Of a For or While around nests. Nothing for one that stands for a branch.
std::optional<LoopVerdict> verdictOnHostLoop(const Stmt &loop);

} // namespace lowtune::ir
