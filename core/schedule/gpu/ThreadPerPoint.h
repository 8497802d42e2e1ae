// The plainest way to put a nest on a GPU: each thread takes a small tile of points.
#pragma once

#include "core/schedule/gpu/Grid.h"

#include <array>

namespace lowtune::ir {

enum class Mapping : std::uint8_t {
  Direct,    ///< The tiles of the two innermost loops go to x and y of the grid, the rest to z.
  Collapsed, ///< All tiles are counted along x of the grid.
  Flat,      ///< The loops are counted as one before they are tiled.
};

struct ThreadShape {
  Mapping mapping = Mapping::Flat;
  /// By hardware dimension: x takes the last loop of the nest, y and z those before it.
  std::array<int64_t, 3> threads{1, 1, 1}, tile{1, 1, 1};
  int64_t lanes = 1;   ///< Along x, for each element of the tile.
  bool cyclic = false; ///< A thread's elements lie a block apart rather than side by side.
  int64_t strides = 1; ///< How many tiles each block takes, a grid apart.
  int64_t unroll = 1;

  int64_t span(std::size_t dimension) const {
    return dimension > 2 ? 1 : threads[dimension] * tile[dimension] * (dimension == 0 ? lanes : 1);
  }
  /// `extents` are those of the nest's loops.
  std::array<int64_t, 3> grid(llvm::ArrayRef<int64_t> extents) const;
};
ScheduledKernel threadPerPoint(const Nest &nest, const ThreadShape &shape, Symbols &symbols);

/// How far past a multiple of `lanes` the output starts along `var`, if all its rows start alike.
std::optional<int64_t> misalignment(const Nest &nest, const Expr &var, int64_t lanes,
                                    const Symbols &symbols);

} // namespace lowtune::ir
