// From the sums of an online softmax to the results. A second kernel always follows:
//
//              the attention kernel                  the second kernel
//   whole      divides, runs `after`, and notes      a thread for each query: if it is in doubt,
//              which queries are in doubt            computes it again plainly
//   partial    stores the sums, peaks and totals     a warp for each query: combines the slices,
//              of each slice of the keys             then runs `after`, or else the plain loops
//
// Results are partial where a query has several items, or `after` cannot be run twice. A query is
// in doubt if a result is infinite or NaN, or the OperandScan flagged its batch. A "probe" tells:
// an f32 that is a NaN then, and otherwise zero.
#pragma once

#include "core/schedule/gpu/Epilogue.h"
#include "core/schedule/gpu/OperandScan.h"
#include "core/schedule/gpu/ThreadSoftmax.h"

namespace lowtune::ir {

class AttentionResults {
public:
  /// `written` is the attention as the program has it, and is of the same variables as that of
  /// `tiles`. Where tiles are skipped, `scanningWarps` of each block run the `scan`.
  AttentionResults(const Attention &written, const AttentionTiles &tiles,
                   const SoftmaxFormula &formula, int64_t scanningWarps, Symbols &symbols);

  /// After the last tile of keys, for a `lane` of a whole warp. `epilogue` then takes the sums.
  Block finishRows(const ThreadSoftmax &softmax, const Expr &lane) const;
  BlockTile tile() const;
  /// Those before the attention kernel, that one, and the second.
  std::vector<ScheduledKernel> around(ScheduledKernel kernel) const;

  const Attention &written;
  const AttentionTiles &tiles;
  const SoftmaxFormula &formula;
  Symbols &symbols;
  const bool isPartial;
  std::optional<OperandScan> scan;

private:
  ArrayId perRow(bool isNeeded, int64_t count = 1) const;
  Expr rowOf(const Expr &slice, const Expr &query) const;
  Contraction outputOf() const;
  Expr normalization(const Expr &queryTile, const Expr &peak, const Expr &total) const;
  ScheduledKernel repair() const;
  Block combineSlices(ArrayId results, ArrayId probe, const Expr &lane) const;
  ScheduledKernel combine() const;

  ArrayId probes, peaks, totals, partials;

public:
  const Contraction output;
  const BlockEpilogue epilogue;
};

} // namespace lowtune::ir
