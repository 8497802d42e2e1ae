// The loops that are worth handing to isl, by a glance that needs none of it.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::polyhedral {

/// isl's time grows quickly with these, and with loops and divisions.
inline constexpr std::size_t mostStatements = 24;

/// Whether it is small enough, and each loop has a range that says how long it is. One that only
/// its type limits, as a number of time steps that is given at run time, would be launched for
/// every value of that type.
bool isWithinLimits(llvm::ArrayRef<ir::Stmt> block);

} // namespace lowtune::polyhedral
