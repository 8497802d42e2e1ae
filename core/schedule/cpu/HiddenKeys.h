// Finds the panels of a tile of keys that a block of queries need not look at.
//
//                  panel 0  1  2  3
//   queries     ....xxxxxxx.....         A sliding window, where x is a visible key. The panels
//               .....xxxxxxx....         from 1 up to 3 are left.
//
// A hidden key has the weight 0, but 0 * inf is a NaN, and so is the score inf - inf. So nothing is
// skipped unless the queries, keys and values are *tame*: their squares add up to 1e14 at most.
#pragma once

#include "core/analysis/Attention.h"
#include "core/schedule/cpu/Packing.h"

namespace lowtune::ir {

/// The panels [begin, end) of the keys.
struct PanelRange {
  Expr begin, end;

  /// A short last panel gets code of its own.
  Block forEach(const Axis &keys, Symbols &symbols,
                llvm::function_ref<Block(const Panel &)> body) const;
};

class HiddenKeys {
public:
  /// `attention` is flattened, and has a mask.
  HiddenKeys(const Attention &attention, const Axis &keys, int64_t lanes, Symbols &symbols);

  /// Starts on the queries [first, end).
  Block noteQueries(const Expr &first, const Expr &end) const;
  /// Starts on a tile, whose keys and values the two sources are ready to give.
  Block noteTile(const PanelRange &panels, const PanelSource &keySource,
                 const PanelSource &valueSource, const CacheTile &valueTile) const;

  /// Gives the code that narrows `panels` down. `peakOf` gives a row's peak so far.
  Block narrow(PanelRange &panels, const Panel &rows,
               llvm::function_ref<Expr(int64_t row)> peakOf) const;

private:
  Store addSquares(ArrayId sum, int64_t count, llvm::function_ref<Expr(int64_t at)> vector) const;

  const Attention &attention;
  Axis keys;
  int64_t lanes;
  Symbols &symbols;
  ArrayId ofQueries, ofAll, isTame; ///< Two vectors of sums of squares, and a flag.
};

} // namespace lowtune::ir
