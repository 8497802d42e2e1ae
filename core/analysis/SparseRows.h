// Loops over one row of a compressed sparse matrix, whose bounds are neighbours in an array:
//
//   for k in offsets[i]..offsets[i + 1] { s += value[k] * x[column[k]] }
//
// The variable's range is that of all rows together, and says nothing of a row's length.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

struct SparseRow {
  ArrayId offsets = 0;
  IntRange values;       ///< The first and the last offset, where the rows hold all the nonzeros.
  double meanLength = 0; ///< In that case.

  static std::optional<SparseRow> of(const For &loop);
};

/// The iterations to reckon with: the mean length of a sparse row, and else the most. A loop that
/// no array bounds counts as the few that test data gives it.
double typicalTrips(const For &loop);

/// The loops of a block that are sparse rows, outer ones first.
std::vector<const For *> sparseRowsIn(llvm::ArrayRef<Stmt> block);

} // namespace lowtune::ir
