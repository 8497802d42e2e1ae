#include "core/schedule/cpu/Tiling.h"

namespace lowtune::ir {

Block forEachBlock(Symbols &symbols, const Axis &axis, const Expr &tile, BlockBody body) {
  const int64_t whole = axis.extent / axis.block, rest = axis.extent % axis.block;
  const Expr first = axis.firstBlock(tile), end = axis.firstBlock(tile + 1);
  Block block = repeat(symbols, first, minimum(end, whole),
                       [&](const Expr &index) { return body(index, axis.block); });
  if (rest > 0)
    append(block, when(less(whole, end), body(whole, rest)));
  return block;
}

static int64_t countTiles(llvm::ArrayRef<Axis> axes) {
  int64_t count = 1;
  for (const Axis &axis : axes)
    count *= axis.tiles();
  return count;
}

ScheduledKernel forEachTile(Symbols &symbols, llvm::ArrayRef<Axis> axes, int64_t threads,
                            TileBody body) {
  const int64_t count = countTiles(axes);
  threads = std::min(threads, count);
  ScheduledKernel kernel;
  Expr thread = 0;
  if (threads > 1)
    thread = kernel.blocks.emplace_back(symbols.addVariable({0, threads - 1}));
  kernel.body = repeat(symbols, thread * count / threads, (thread + 1) * count / threads,
                       [&](const Expr &flat) {
                         llvm::SmallVector<Expr> tiles;
                         int64_t below = count;
                         for (const Axis &axis : axes) {
                           below /= axis.tiles();
                           tiles.push_back(flat / below % axis.tiles());
                         }
                         return body(thread, tiles);
                       });
  return kernel;
}

ScheduledKernel forEachRegisterBlock(Symbols &symbols, llvm::ArrayRef<Axis> axes,
                                     llvm::ArrayRef<int> order, int64_t threads, CornerBody body) {
  std::vector<Axis> ordered;
  for (int d : order)
    ordered.push_back(axes[d]);
  balance(ordered, threads);
  return forEachTile(symbols, ordered, threads, [&](const Expr &, llvm::ArrayRef<Expr> tiles) {
    std::vector<Expr> first(axes.size());
    std::vector<int64_t> sizes(axes.size());
    auto descend = [&](auto &self, std::size_t depth) -> Block {
      if (depth == axes.size())
        return body(first, sizes);
      return forEachBlock(symbols, ordered[depth], tiles[depth],
                          [&](const Expr &block, int64_t size) {
                            first[order[depth]] = block * ordered[depth].block;
                            sizes[order[depth]] = size;
                            return self(self, depth + 1);
                          });
    };
    return descend(descend, 0);
  });
}

Scratch Scratch::perThread(Scalar element, int64_t size, const Expr &thread, Symbols &symbols) {
  // Each share starts a cache line, whatever the element, and a page between them keeps the
  // threads' prefetchers apart.
  const int64_t share = roundUp(size, cacheLineBytes) + pageBytes / byteSize(element);
  return {symbols.addTemporary(element, share * (thread->range.hi + 1), Memory::Global),
          thread * share};
}

Number declareThreads(Knobs &knobs, const std::string &name, int64_t most, double work) {
  constexpr double worthThreads = 1 << 16;
  return knobs.number(name, {1, std::max<int64_t>(most / 2, 1), most},
                      work >= worthThreads ? most : 1);
}

void balance(llvm::MutableArrayRef<Axis> axes, int64_t threads) {
  // The busiest thread may have a sixteenth more than its share.
  auto isEven = [&] { return roundUp(countTiles(axes), threads) * 16 <= countTiles(axes) * 17; };
  for (Axis &axis : axes)
    while (!isEven() && axis.blocksPerTile() > 1)
      axis.tile =
          std::min(ceilDiv(axis.blocks(), axis.tiles() + 1), axis.blocksPerTile() - 1) * axis.block;
}

} // namespace lowtune::ir
