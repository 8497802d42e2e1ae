// Tiles an affine nest for either target, and hides isl from the families that use it.
//
// Each band of the nest becomes a phase. Its tiles run side by side along a hyperplane that no
// dependence crosses. Where there is none they run in wavefronts, since a tile only ever waits for
// those with no greater coordinate:
//
//          columns                    for wavefront in 0..6          a loop around the phase
//         0  1  2  3                    parallel for row tile        the column tile follows
//   rows  1  2  3  4                      the loops of PointLoops.h
//         2  3  4  5
#pragma once

#include "core/Target.h"
#include "core/polyhedral/Box.h"

namespace lowtune::polyhedral {

/// Iterations along the hyperplanes of each role; see Bands.h. A size past the extent does not cut.
struct TileSizes {
  int64_t steps = 1, rows = 1, columns = 1;
};

struct TilingOptions {
  TileSizes sizes;
  bool isParallel = false;    ///< Whether tiles are to run side by side.
  bool skews = false;         ///< Whether the points of a tile may run in wavefronts too.
  std::size_t mostSkewed = 2; ///< The most hyperplanes that such a wavefront sums.
  /// Where the parallel hyperplanes give no more tiles, the others add a wavefront.
  int64_t fewestTiles = 1;
};

/// `body` for each iteration of `tiles`, and that for each of `outer`. No loop has a body yet.
struct Phase {
  /// They run in order. Neighbouring phases that begin with the same variables share those loops.
  std::vector<ir::For> outer;
  std::vector<ir::For> tiles;  ///< The Parallel ones come first, that with the most tiles leading.
  std::vector<int64_t> widths; ///< Of `tiles`, as Box::widths.
  bool isWavefront = false;
  ir::Block body;

  bool isParallel() const { return !tiles.empty() && polyhedral::isParallel(tiles.front()); }
};

/// What defaults depend on, of the band with the most work.
struct MainBand {
  enum class Kind : std::uint8_t {
    Product,    ///< It accumulates into a matrix, as a factorisation does.
    Reduction,  ///< It accumulates into a vector, as a substitution does.
    Stencil,    ///< It steps through time.
    Recurrence, ///< Its elements depend on their neighbours, as in an alignment.
    Map,        ///< Its points are independent, though a loop around it may not be.
  } kind = Kind::Map;
  bool hasParallelLoop = false; ///< Whether tiles can run side by side without a wavefront.
  bool hasParallelRows = false;
  int elementBytes = 4;
  /// Of the points that can run side by side, in a wavefront if need be.
  int parallelDimensions = 0;
  bool needsSkew = false; ///< Whether only a wavefront gives the points of a tile a parallel loop.
  int64_t repeats = 1;    ///< The iterations of the loops around it.

  bool accumulates() const { return kind == Kind::Product || kind == Kind::Reduction; }
};

class Tiler {
public:
  /// Null for a nest that is not affine, is too large to schedule, or has no need: one with
  /// rectangular loops that carry only scalars, unless `evenRectangular`.
  static std::unique_ptr<const Tiler> of(const ir::Nest &nest, const ir::Symbols &symbols,
                                         Precision precision, bool evenRectangular = false);
  ~Tiler();

  const MainBand &mainBand() const { return main; }
  /// The longest hyperplanes that tiles cut; 1 for a role that none has.
  const TileSizes &extents() const { return longest; }
  double operations() const;

  /// `symbols` start as those of the nest.
  std::vector<Phase> tile(const TilingOptions &options, const BoxScheduler &scheduler,
                          ir::Symbols &symbols) const;

private:
  struct Analysis;
  explicit Tiler(std::unique_ptr<const Analysis> analysis);

  std::unique_ptr<const Analysis> analysis;
  MainBand main;
  TileSizes longest;
};

} // namespace lowtune::polyhedral
