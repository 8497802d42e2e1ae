// Names what a task computes from its loops, subscripts and data flow alone, so the dialect that it
// came in, its names and its sizes play no part. The kind is a label: no schedule depends on it.
//
//   nest c, y, x {                        `sum` accumulates a product over ky and kx. In the
//     for ky, kx {                        subscript of `in`, they cover the same elements as y and
//       sum += in[c, y + ky, x + kx]      x do: a window slides, so this is a convolution. Both
//              * w[c, ky, kx] }           factors use c, and no channels are summed: it is
//     out[c, y, x] = max(sum, 0) }        depthwise. The `max` is an epilogue, and does not count.
//
// The first of these that holds gives the kind:
//
//   attention               two products and a softmax, as in Attention.h
//   separable convolution   a depthwise one and a pointwise one, as in Separable.h
//   scatter                 a subscript of a result depends on data
//   convolutions, matmuls   the longest accumulation is of products of two operands
//   softmax                 a row is written from a sum of exponentials
//   layer norm, RMS norm    a row is written from the root of a sum of squares, centred or not
//   scan                    each step of an accumulation is written
//   pooling, reduction      any other accumulation, over a window or not
//   gather                  a subscript of an operand depends on data
//   stencil                 an array is read at neighbouring points
//   loops                   some other loop has to run in order
//   fill, transpose, pad, copy, elementwise
#pragma once

#include "core/ir/Stmt.h"
#include "lowtune/values/Computation.h"

namespace lowtune::ir {

/// The task is one Nest whose loops have been classified.
Computation recognize(const Function &task);

} // namespace lowtune::ir
