// Subscripts that multiply indices: rows of a length that is known only at run time, and packed
// triangles. The solver takes only linear constraints, so the difference of two subscripts is first
// written as rows * length + rest:
//
//   a[i*n + j]           (i' - i) * n + (j' - j)
//   a[i*(i+1)/2 + j]     (i' - i) * (i' + i + 1) + 2*(j' - j), doubled
//
// Where the loops' bounds keep the rest below the length, the difference is 0 only if both the rows
// and the rest are. Arithmetic in 64 bits is taken not to overflow, as in an affine map.
#pragma once

#include "core/analysis/Access.h"

namespace lowtune::ir {

/// Whether it multiplies a loop's variable by another index.
bool hasProduct(const Expr &index);

/// Whether it is a run-time offset plus variables that all move it by more than one element. In 32
/// bits such a subscript of a for loop is not widened, since stored task keys have that form.
bool isStridedFromOffset(const Expr &index);

/// Whether the split above shows that `earlier` at one value of `var` never meets `later` at a
/// greater one.
bool areRowsApart(const Access &earlier, const Access &later, const Expr &var,
                  const IdSet &written);

} // namespace lowtune::ir
