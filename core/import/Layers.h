// The names that front ends give to the layers of a model, kept beside each op's place in the file.
#pragma once

#include "mlir/IR/Operation.h"

#include <string>

namespace lowtune {

/// Moves the op to `place`. The first name in its old location becomes its layer.
void relocate(mlir::Operation *op, mlir::Location place);

/// That of the op, or else of the nearest op around it within its function; "" if there is none.
std::string layerOf(mlir::Operation *op);

} // namespace lowtune
