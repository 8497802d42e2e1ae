#include "core/schedule/gpu/StagedAttention.h"

#include "core/ir/Floats.h"
#include "core/schedule/gpu/AttentionProducts.h"
#include "core/schedule/gpu/AttentionResults.h"
#include "core/schedule/gpu/Grid.h"

namespace lowtune::ir {
namespace {

/// One side of an operand's tiles: a loop of the attention, cut into pieces of `size`.
struct Cut {
  Expr var;
  int64_t size;
};

/// One tile of Q, K or V in shared memory. What lies past an extent is zero.
class Tile {
public:
  Tile(const Expr &operand, const Cut &mn, const Cut &k, const StagedAttentionShape &shape,
       Symbols &symbols)
      : shape(shape), mnTile(symbols.addVariable({0, ceilDiv(extentOf(mn.var), mn.size) - 1})),
        kTile(symbols.addVariable({0, ceilDiv(extentOf(k.var), k.size) - 1})),
        traits(traitsOf(operand, mn, k, symbols)),
        rounds(ceilDiv(mn.size * k.size / traits.lanes, inFlight * shape.threads())),
        staged(
            traits, mn.size,
            {.threads = rounds * shape.threads(),
             .tileK = k.size,
             .layout = SharedLayout::Padded,
             .async = shape.async},
            /*readByColumn=*/true,
            [value = shape.element == Scalar::F32 ? operand : narrowed(operand), mn, k,
             first = mnTile * mn.size](const Expr &position, const Expr &at) {
              return cond(both(less(first + position, extentOf(mn.var)), less(at, extentOf(k.var))),
                          substitute(value, {{mn.var->id(), first + position}, {k.var->id(), at}}),
                          zero(value->type));
            },
            symbols) {}

  /// Each thread plays several in turn, so that the code stays short and holds few values.
  Block load(const Expr &mn, const Expr &k, const Expr &thread, Symbols &symbols) const {
    const Block block = repeat(symbols, 0, rounds, [&](const Expr &round) {
      StageFill code;
      staged.fill(code, kTile, 0, round * shape.threads() + thread, symbols);
      append(code.start, std::move(code.finish));
      return code.start;
    });
    return substitute(block, {{mnTile->id(), mn}, {kTile->id(), k}});
  }

private:
  static constexpr int64_t inFlight = 8;

  OperandTraits traitsOf(const Expr &operand, const Cut &mn, const Cut &k,
                         const Symbols &symbols) const {
    OperandTraits found = OperandTraits::of(operand, mn.var, k.var, symbols);
    found.element = shape.element;
    found.lanes = std::min(found.lanes, chunkBytes / byteSize(shape.element));
    while ((found.isKMajor ? k.size : mn.size) % found.lanes != 0)
      found.lanes /= 2;
    return found;
  }

  const StagedAttentionShape &shape;
  Expr mnTile, kTile;
  OperandTraits traits;
  int64_t rounds;

public:
  const StagedOperand staged;
};

/// Substituting a tile's place may show that a copy has only padding to bring.
void storeZerosAtOnce(Block &block) {
  for (Stmt &stmt : block) {
    if (auto *store = stmt.as<Store>(); store && store->value->reads.empty())
      store->async = false;
    for (Block *inner : stmt.blocks())
      storeZerosAtOnce(*inner);
  }
}

class KernelBuilder {
public:
  KernelBuilder(const Attention &written, const Attention &of, const StagedAttentionShape &shape,
                Symbols &symbols)
      : shape(shape), symbols(symbols), depthSteps(ceilDiv(extentOf(of.depth), shape.depth)),
        tiles(of, shape.tile, symbols), formula(of, tiles.score.score, shape.element),
        results(written, tiles, formula, shape.warps, symbols),
        thread(symbols.addVariable({0, shape.threads() - 1})),
        q(of.q, {of.queries[0], shape.tile.queries}, {of.depth, shape.depth}, shape, symbols),
        k(of.k, {of.key, shape.tile.keys}, {of.depth, shape.depth}, shape, symbols),
        v(of.v, {of.channel, shape.tile.channels}, {of.key, shape.tile.keys}, shape, symbols),
        products(AttentionProducts::of(shape, thread, symbols)),
        softmax(tiles, formula, products->layout(), symbols) {}

  std::vector<ScheduledKernel> build() const;

private:
  /// Past it, all that has been loaded is visible to the whole block.
  Block awaitLoads() const {
    return shape.async ? Block{commitCopies(), waitForCopies(0), barrier()} : Block{barrier()};
  }
  Block loadQueriesAndKeys(const Expr &keyTile, const Expr &depthStep) const {
    Block block = q.load(tiles.queryTile, depthStep, thread, symbols);
    append(block, k.load(keyTile, depthStep, thread, symbols));
    return block;
  }
  /// It also starts to load the values.
  Block multiplyKeys(const Expr &keyTile) const;
  Block takeKeyTile(const Expr &step) const;

  const StagedAttentionShape &shape;
  Symbols &symbols;
  const int64_t depthSteps;
  const AttentionTiles tiles;
  const SoftmaxFormula formula;
  const AttentionResults results;
  const Expr thread;
  const Tile q, k, v;
  const std::unique_ptr<AttentionProducts> products;
  const ThreadSoftmax softmax;
};

Block KernelBuilder::multiplyKeys(const Expr &keyTile) const {
  Block block;
  for (int64_t i = 0; i < symbols[softmax.scores].size; ++i)
    block.emplace_back(Store{softmax.scores, i, f32(0)});
  append(block, repeat(symbols, 0, depthSteps, [&](const Expr &step) {
           Block own = when(less(0, step), {barrier()});
           append(own, depthSteps > 1 ? loadQueriesAndKeys(keyTile, step) : Block{});
           append(own, awaitLoads());
           append(own, when(less(depthSteps - 2, step),
                            v.load(tiles.channelTile, keyTile, thread, symbols)));
           append(own, products->multiplyKeys(softmax, q.staged, k.staged));
           return own;
         }));
  return block;
}

Block KernelBuilder::takeKeyTile(const Expr &step) const {
  const Expr keyTile = tiles.firstKeyTile() + step;
  Block block = multiplyKeys(keyTile);
  append(block, softmax.weigh(keyTile));
  append(block, products->shareWeights(softmax));
  append(block, awaitLoads());
  if (depthSteps == 1)
    append(block,
           when(less(step + 1, tiles.keyTileCount()), k.load(keyTile + 1, 0, thread, symbols)));
  append(block, softmax.rescaleSums());
  append(block, products->multiplyValues(softmax, v.staged));
  return block;
}

std::vector<ScheduledKernel> KernelBuilder::build() const {
  Block body = depthSteps == 1 ? loadQueriesAndKeys(tiles.firstKeyTile(), 0) : Block{};
  if (results.scan)
    append(body, results.scan->scan(thread));
  append(body, softmax.start());
  append(body, repeat(symbols, 0, tiles.keyTileCount(),
                      [&](const Expr &step) { return takeKeyTile(step); }));
  append(body, results.finishRows(softmax, thread % warpSize));
  append(body, results.epilogue.store(softmax.sums, softmax.layout.sums, results.tile()));
  const Expr block = symbols.addVariable({0, tiles.count() - 1});
  body = tiles.atItem(block, QueryOrder::Descending, std::move(body));
  storeZerosAtOnce(body);
  return results.around({.blocks = {block}, .threads = {thread}, .body = std::move(body)});
}

} // namespace

int64_t StagedAttentionShape::threads() const { return warps * warpSize; }

/// At most: either side of a tile may be the one that is padded.
int64_t StagedAttentionShape::sharedBytes() const {
  const auto bytesOf = [&](int64_t a, int64_t b) {
    return roundUp(a * b * byteSize(element) + chunkBytes * std::max(a, b), bankRowBytes);
  };
  return bytesOf(tile.queries, depth) + bytesOf(tile.keys, depth) +
         bytesOf(tile.keys, tile.channels) +
         (element == Scalar::F32 ? bytesOf(tile.queries, tile.keys) : 0);
}

std::vector<ScheduledKernel> stagedAttention(const Attention &written, const Attention &computed,
                                             const StagedAttentionShape &shape, Symbols &symbols) {
  return KernelBuilder(written, computed, shape, symbols).build();
}

} // namespace lowtune::ir
