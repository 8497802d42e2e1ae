// Integers of four bits. A tensor of them lies two to a byte along its last dimension, the first in
// the low half, and no later stage sees the type.
//
//   tensor<2x3xi4>  [[1, 2, 3], [4, 5, 6]]    =>    tensor<2x2xi8>  [[0x21, 0x03], [0x54, 0x06]]
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace lowtune {

/// Arguments and constants become tensors of bytes, which loops unpack. Fusion then moves those
/// loops into the kernels that read the values.
void packInt4Tensors(mlir::func::FuncOp function);

/// For a module of loops: each i4 becomes the low half of an i8, whose other half means nothing.
void holdInt4InBytes(mlir::Operation *module);

} // namespace lowtune
