// Loops over flat arrays whose sizes are known only at run time.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// Turns subscripts in 32-bit arithmetic, which ranges alone let wrap, into index arithmetic.
///
///   for i in 0..m { for j in 0..n { a[index(i32(i) * n + i32(j))] } }    =>    a[i*n + j]
///
/// A subscript is in bounds, and equals its exact value modulo 2^32. One that is used in every
/// iteration starts near 0 and moves by less than 2^31 at a time, so it would leave its array
/// before it wrapped. Such a *witness* also vouches for the subscripts near it. Of any other, only
/// the multiples of variables are taken out, as far as they stay below 2^31.
///
/// A loop that runs up to a run-time value then ends where an affine subscript would leave its
/// array.
void widenSubscripts(Block &block, Symbols &symbols);

/// Deals the rows of a parallel loop that no array bounds, since their length is not known either,
/// to a fixed number of points. Says whether there was such a loop.
///
///   for i in 0..m { a[i*n + j] }    =>    for x in 0..64 { for i in x, x + 64, ... m { a[i*n + j]
///   } }
bool dealRows(Block &block, Symbols &symbols);

} // namespace lowtune::ir
