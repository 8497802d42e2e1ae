// Cache tiles, register blocks with their remainders, and the threads that share the tiles.
#pragma once

#include "core/schedule/Family.h"

namespace lowtune::ir {

inline constexpr int64_t cacheLineBytes = 64, pageBytes = 4096;

/// A loop cut into register blocks, of which the last may be short, and those into cache tiles.
struct Axis {
  int64_t extent = 1;
  int64_t block = 1; ///< Iterations in a register block.
  int64_t tile = 1;  ///< Iterations in a cache tile, roughly: the tiles come out even.

  int64_t blocks() const { return ceilDiv(extent, block); }
  int64_t tiles() const { return ceilDiv(blocks(), ceilDiv(tile, block)); }
  /// The most blocks in a tile.
  int64_t blocksPerTile() const { return ceilDiv(blocks(), tiles()); }
  Expr firstBlock(const Expr &tileIndex) const { return tileIndex * blocks() / tiles(); }
};

/// Gets the number of a block, and the iterations in it.
using BlockBody = llvm::function_ref<Block(const Expr &block, int64_t size)>;

/// The blocks of one tile. A short last block gets code of its own.
Block forEachBlock(Symbols &symbols, const Axis &axis, const Expr &tile, BlockBody body);

/// Gets the thread's number and, for each axis, the number of a tile.
using TileBody = llvm::function_ref<Block(const Expr &thread, llvm::ArrayRef<Expr> tiles)>;

/// Gives each thread a run of the tiles, which are counted with the last axis fastest.
ScheduledKernel forEachTile(Symbols &symbols, llvm::ArrayRef<Axis> axes, int64_t threads,
                            TileBody body);

/// Gets the first iteration and the size of a register block, for each axis.
using CornerBody =
    llvm::function_ref<Block(llvm::ArrayRef<Expr> first, llvm::ArrayRef<int64_t> sizes)>;

/// Every register block of a nest. Tiles, and blocks within a tile, are counted in `order`.
ScheduledKernel forEachRegisterBlock(Symbols &symbols, llvm::ArrayRef<Axis> axes,
                                     llvm::ArrayRef<int> order, int64_t threads, CornerBody body);

/// A place in a temporary array.
struct Scratch {
  ArrayId array = 0;
  Expr base;

  /// A new array, of which `thread` has `size` elements to itself.
  static Scratch perThread(Scalar element, int64_t size, const Expr &thread, Symbols &symbols);
};

/// A knob for one, half or all of `most` threads. The default is all, where `work` elements are
/// worth the few microseconds that it takes to wake them.
Number declareThreads(Knobs &knobs, const std::string &name, int64_t most, double work);

/// Shrinks the tiles, from the first axis on, until the threads can share them evenly.
void balance(llvm::MutableArrayRef<Axis> axes, int64_t threads);

} // namespace lowtune::ir
