// Which vectors are stored in a buffer, and not computed where their lanes are used.
//
//   %a = vector.load %x[%i]           %a is stored: the lanes of the first store would overwrite
//   %b = vector.load %x[%i + 1]       it before the second reads it. So is %b, whose lane l is what
//   vector.store %b, %x[%i]           lane l + 1 of that store writes.
//   vector.store %a, %y[%i]
//
// A vector is also stored where its arithmetic would otherwise be repeated.
#pragma once

#include "mlir/IR/Operation.h"

namespace lowtune {

/// `ops` are all ops of a function that take or give vectors, in order, with a vector.mask in the
/// place of what it holds. No loop or branch carries a vector. Gives those whose results are
/// stored.
llvm::DenseSet<mlir::Operation *> chooseBuffered(llvm::ArrayRef<mlir::Operation *> ops);

} // namespace lowtune
