// Why a loop stays in order, in words for its author.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Of an array that is among the carriedArrays of a For. It names the array, and the distance of
/// the dependence where that is constant.
std::string whyCarried(const Stmt &loop, ArrayId array, const Symbols &symbols);

} // namespace lowtune::ir
