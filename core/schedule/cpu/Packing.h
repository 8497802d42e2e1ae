// Where a micro-kernel finds its operands. A panel is the MR rows of A or the NR columns of B that
// one call reads, over KC steps of K. Packing copies it into the order in which it is read:
//
//   B in memory, K x N             packed, with NR = 2
//     a b | c d
//     e f | g h            =>      a b e f i j | c d g h k l
//     i j | k l                      panel 0       panel 1
#pragma once

#include "core/schedule/cpu/Operand.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune::ir {

struct Panel {
  Expr number;      ///< Counted over the whole operand.
  Expr first;       ///< Its first row or column.
  int64_t size = 1; ///< MR or NR, or fewer in the last panel.
};

/// The panels of one operand that a thread works on at a time: MC x KC of A, or KC x NC of B.
struct CacheTile {
  Axis axis;   ///< M or N.
  Expr number; ///< Along that axis.
  Expr thread;
  Expr firstK, lengthK;
  int64_t kc = 1;       ///< The greatest `lengthK`.
  bool isInner = false; ///< The inner loop runs over these panels, so each is read many times.

  Expr firstPanel() const { return axis.firstBlock(number); }
};

/// Several calls of the micro-kernel prefetch one later panel between them, a little in each step.
struct PrefetchShare {
  Expr panel, firstK; ///< The later panel.
  Expr k;             ///< The step that this call has reached.
  Expr call;          ///< Which of the `calls` it is.
  int64_t calls = 1;
};

/// One way to supply an operand's panels. Every `k` counts from the start of the current tile.
class PanelSource {
public:
  virtual ~PanelSource() = default;

  /// A kernel that must have run once, before the first call.
  virtual std::optional<ScheduledKernel> prepack() const { return std::nullopt; }
  /// Makes a tile the current one, and gives the code that runs before any of it is read.
  virtual Block enterTile(const CacheTile &tile) = 0;
  /// Runs before the first read of a panel of A.
  virtual Block enterPanel(const Panel &) const { return {}; }
  /// `lanes` neighbouring rows or columns of a panel, from `position` on. Lanes past the panel's
  /// size hold no particular value.
  virtual Expr load(const Panel &panel, const Expr &k, int64_t position, int64_t lanes) const = 0;

  /// Whether `enterTile` reads the whole tile, so that `load` finds it in the cache.
  virtual bool copiesTile() const { return false; }
  virtual Block prefetch(const PrefetchShare &) const { return {}; }
};

struct PackingOptions {
  int64_t lanes = 1;     ///< Of the vectors that copy or read the operand.
  bool prefetch = false; ///< Of the operand in the user's memory, which must run along M or N.
};

/// No copy.
std::unique_ptr<PanelSource> readInPlace(const Operand &operand, const PackingOptions &options,
                                         Symbols &symbols);
/// For B: each thread packs a tile at a time, as drawn above.
std::unique_ptr<PanelSource> packByTile(const Operand &operand, const PackingOptions &options,
                                        Symbols &symbols);
/// For A: each thread packs a panel at a time. The elements are broadcast one by one, so the copy
/// keeps whichever direction is contiguous.
std::unique_ptr<PanelSource> packByPanel(const Operand &operand, int64_t lanes, Symbols &symbols);
/// For an operand that Operand::canPrepack: all of it is packed once, in panels of `panelSize`.
/// Narrow weights stay narrow, and `load` widens them; see StoredParts.h.
std::unique_ptr<PanelSource> packOnce(const Operand &operand, const Expr &batch, int64_t panelSize,
                                      Symbols &symbols);

} // namespace lowtune::ir
