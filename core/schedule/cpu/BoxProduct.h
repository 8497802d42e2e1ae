// A box as a matrix product, whatever its shape and its operations.
//
//   for j, i in j..n, k in 0..j { c[i, j] -= a[i, k] * b[j, k] }
//
//   for each panel of columns, and each piece of the depth
//     panel[k, j] = b[j, k]                     packed, and transposed in registers if need be
//     for each block of rows that meets these columns
//       s = c[rows, columns]                    masked to the points of the box
//       for k that some points have             masked
//       for k that all points have              s -= a[rows, k] * panel[k, columns]
//       for k that some points have             masked
//       c[rows, columns] = s                    masked
//
// The innermost loop thus also computes for points outside the box, and their results are dropped.
#pragma once

#include "core/schedule/cpu/BoxKernels.h"

namespace lowtune::ir {

/// Whether the box is one store, contiguous along the column, of which each other load serves all
/// columns or all rows. Without a depth that pays only where the latter would be gathered.
bool isProduct(const polyhedral::Box &box, const For &column, const For &row, const For *depth,
               const Symbols &symbols);

/// The loops are nested in this order.
Block writeProduct(const Store &store, const For &column, const For &row, const For *depth,
                   const BoxBlocking &blocking, Symbols &symbols);

} // namespace lowtune::ir
