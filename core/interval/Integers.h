// The integer ops of the loop IR, on known values.
#pragma once

#include "core/ir/Expr.h"

#include "llvm/ADT/APInt.h"

namespace lowtune::ir {

/// The result of an op from integers to an integer of `type`; nothing where it is undefined.
std::optional<llvm::APInt> applyToIntegers(const Op &op, Scalar type,
                                           llvm::ArrayRef<llvm::APInt> args);

} // namespace lowtune::ir
