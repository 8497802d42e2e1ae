#include "core/schedule/cpu/MacroKernel.h"

#include "core/schedule/Loops.h"
#include "core/schedule/cpu/Epilogue.h"

namespace lowtune::ir {
namespace {

/// One thread's work on one MC x NC tile of C.
class TileOfC {
public:
  TileOfC(const Contraction &product, const Blocking &blocking, PanelSource &a, PanelSource &b,
          const MicroKernel &microKernel, Symbols &symbols)
      : product(product), blocking(blocking), a(a), b(b), microKernel(microKernel),
        symbols(symbols), tilesOfK(ceilDiv(extentOf(product.depth[0]), blocking.kc)) {}

  Block build(const Expr &thread, const Expr &mTile, const Expr &nTile);

private:
  Block forEachPanel(const CacheTile &tile, llvm::function_ref<Block(const Panel &)> body);
  Block multiplyTiles();
  Block multiplyPanels(const Panel &rows, const Panel &columns);
  Block prefetchB(const Panel &rows, const Panel &columns, const Expr &k) const;

  const Contraction &product;
  const Blocking &blocking;
  PanelSource &a, &b;
  const MicroKernel &microKernel;
  Symbols &symbols;
  int64_t tilesOfK;

  Expr kTile;
  CacheTile tileOfA, tileOfB;
  Scratch partialSums; ///< Only where K has several tiles.
};

Block TileOfC::build(const Expr &thread, const Expr &mTile, const Expr &nTile) {
  const Axis &m = blocking.m, &n = blocking.n;
  if (tilesOfK > 1)
    partialSums = Scratch::perThread(symbols[product.accumulator].element,
                                     m.blocksPerTile() * m.block * n.blocksPerTile() * n.block,
                                     thread, symbols);
  return repeat(symbols, 0, tilesOfK, [&](const Expr &number) {
    kTile = number;
    const Expr first = kTile * blocking.kc,
               length = minimum(blocking.kc, extentOf(product.depth[0]) - first);
    tileOfA = {m, mTile, thread, first, length, blocking.kc, !blocking.outerPanelsOfA};
    tileOfB = {n, nTile, thread, first, length, blocking.kc, blocking.outerPanelsOfA};
    Block block = b.enterTile(tileOfB);
    append(block, a.enterTile(tileOfA));
    append(block, multiplyTiles());
    return block;
  });
}

Block TileOfC::forEachPanel(const CacheTile &tile, llvm::function_ref<Block(const Panel &)> body) {
  return forEachBlock(symbols, tile.axis, tile.number, [&](const Expr &number, int64_t size) {
    return body({number, number * tile.axis.block, size});
  });
}

Block TileOfC::multiplyTiles() {
  if (blocking.outerPanelsOfA)
    return forEachPanel(tileOfA, [&](const Panel &rows) {
      Block block = a.enterPanel(rows);
      append(block, forEachPanel(tileOfB, [&](const Panel &columns) {
               return multiplyPanels(rows, columns);
             }));
      return block;
    });
  Block block = forEachPanel(tileOfA, [&](const Panel &rows) { return a.enterPanel(rows); });
  append(block, forEachPanel(tileOfB, [&](const Panel &columns) {
           return forEachPanel(tileOfA,
                               [&](const Panel &rows) { return multiplyPanels(rows, columns); });
         }));
  return block;
}

Block TileOfC::multiplyPanels(const Panel &rows, const Panel &columns) {
  MicroTile tile(product, rows, columns, blocking.lanes, symbols);
  Block loop = microKernel.multiply(
      tile, a, b, tileOfA.lengthK, [&](const Expr &k) { return prefetchB(rows, columns, k); },
      symbols);

  Block resume, suspend;
  if (tilesOfK > 1) {
    const Expr number = (rows.number - tileOfA.firstPanel()) * blocking.n.blocksPerTile() +
                        (columns.number - tileOfB.firstPanel());
    const Scratch own{partialSums.array,
                      partialSums.base + number * (blocking.m.block * blocking.n.block)};
    resume = loadPartialSums(tile, own, symbols);
    suspend = storePartialSums(tile, own);
  }
  Block block = when(less(kTile, 1), prologue(tile, symbols), std::move(resume));
  append(block, unrollInnermost(std::move(loop), blocking.unroll, symbols));
  append(block, when(less(kTile, tilesOfK - 1), std::move(suspend), epilogue(tile, symbols)));
  return block;
}

/// All the calls that read a panel of B prefetch a later one between them. That is its neighbour
/// where panels first come from memory one after the other, else its counterpart in the next tile.
Block TileOfC::prefetchB(const Panel &rows, const Panel &columns, const Expr &k) const {
  PrefetchShare share{
      .k = k, .call = rows.number - tileOfA.firstPanel(), .calls = blocking.m.blocksPerTile()};
  if (!b.copiesTile() && (!tileOfB.isInner || share.calls == 1)) {
    share.panel = columns.number + 1;
    share.firstK = tileOfB.firstK;
  } else {
    share.panel = columns.number + (kTile + 1) / tilesOfK * blocking.n.blocksPerTile();
    share.firstK = (kTile + 1) % tilesOfK * blocking.kc;
  }
  return b.prefetch(share);
}

} // namespace

std::vector<ScheduledKernel> macroKernel(const Contraction &product, const Blocking &blocking,
                                         PanelSource &a, PanelSource &b,
                                         const MicroKernel &microKernel, Symbols &symbols) {
  const Expr &batch = product.batch[0];
  const std::size_t m = blocking.outerTilesOfA ? 1 : 2, n = 3 - m;
  std::array<Axis, 3> axes{Axis{extentOf(batch)}};
  axes[m] = blocking.m;
  axes[n] = blocking.n;
  balance(axes, blocking.threads);
  Blocking balanced = blocking;
  balanced.m = axes[m];
  balanced.n = axes[n];

  std::vector<ScheduledKernel> kernels;
  for (const PanelSource *source : {&a, &b})
    if (std::optional<ScheduledKernel> kernel = source->prepack())
      kernels.push_back(std::move(*kernel));
  kernels.push_back(forEachTile(
      symbols, axes, blocking.threads, [&](const Expr &thread, llvm::ArrayRef<Expr> tiles) {
        TileOfC tile(product, balanced, a, b, microKernel, symbols);
        return substitute(tile.build(thread, tiles[m], tiles[n]), {{batch->id(), tiles[0]}});
      }));
  return kernels;
}

} // namespace lowtune::ir
