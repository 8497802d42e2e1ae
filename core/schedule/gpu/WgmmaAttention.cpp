#include "core/schedule/gpu/WgmmaAttention.h"

#include "core/schedule/gpu/AttentionResults.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/WgmmaEpilogue.h"
#include "core/schedule/gpu/WgmmaOperand.h"

namespace lowtune::ir {
namespace {

constexpr int64_t warpsInGroup = warpgroupSize / warpSize;
/// The K of one wgmma.
constexpr int64_t wgmmaDepth = 16;

/// How the warpgroups share the registers of a multiprocessor.
struct RegisterShares {
  int atEntry, producer, consumer;
};
RegisterShares sharesFor(const WgmmaAttentionShape &shape) {
  if (shape.consumers() == 1)
    return {0, 0, GpuLimits::registersPerThread};
  const bool hasTwo = shape.consumers() == 2;
  // The scan needs more than the loads do.
  if (shape.tile.skips)
    return hasTwo ? RegisterShares{168, 56, 224} : RegisterShares{128, 56, 152};
  return hasTwo ? RegisterShares{168, 40, 232} : RegisterShares{128, 32, 160};
}

Block arriveAsWarp(const Address &mbarrier, const Expr &lane,
                   const Expr &condition = boolean(true)) {
  return when(both(condition, less(lane, 1)), {arrive(mbarrier)});
}

/// The stages of an operand. A position counts the tiles that pass through them.
class Ring {
public:
  Ring(const OperandSource &source, int64_t tileMn, int64_t tileK, int64_t stages,
       std::vector<TensorMap> &maps, Symbols &symbols)
      : operand(source, /*viaTma=*/true, tileMn, tileK, stages, maps, symbols), stages(stages) {}

  /// After all the kernel's tiles, whose alignment they would spoil.
  void addMbarriers(Symbols &symbols) {
    mbarriers = symbols.addTemporary(Scalar::I64, 2 * stages, Memory::Shared);
  }

  Block initialize(int64_t readingWarps) const {
    Block block;
    for (int64_t stage = 0; stage < stages; ++stage)
      append(block, {initMbarrier(full(stage), 1), initMbarrier(empty(stage), readingWarps)});
    return block;
  }

  /// In the first lap it waits for the phase before the first, and so not at all.
  Block load(const Expr &position, const StepCorner &corner) const {
    Block block{waitForPhase(empty(position), position / stages + 1),
                arriveExpecting(full(position), operand.tmaBytes())};
    append(block, operand.loadBoxes(corner, position % stages, full(position)));
    return block;
  }

  Call await(const Expr &position) const { return waitForPhase(full(position), position / stages); }
  SharedMatrix matrixAt(const Expr &position, const Expr &mn, int64_t k) const {
    return operand.matrixAt(position % stages, mn, k);
  }
  Address empty(const Expr &position) const { return {mbarriers, position % stages + stages}; }

private:
  Address full(const Expr &position) const { return {mbarriers, position % stages}; }

  WgmmaOperand operand;
  int64_t stages;
  ArrayId mbarriers = 0;
};

struct Sources {
  OperandSource q, k, v;
};

class KernelBuilder {
public:
  KernelBuilder(const Attention &written, const Attention &computed, const Sources &sources,
                const WgmmaAttentionShape &shape, Symbols &symbols);
  std::vector<ScheduledKernel> build() const;

private:
  /// `body` for each item of the block. It gets the number of items before that one.
  Block forItems(llvm::function_ref<Block(const Expr &round)> body) const;
  /// The same with the number of tiles of keys before it too.
  Block
  forItemsInRings(llvm::function_ref<Block(const Expr &round, const Expr &position)> body) const;

  Block initialize() const;
  Block loadItem(const Expr &round, const Expr &position) const;
  Block produce() const;

  Block startScores(const Expr &round, const Expr &position) const;
  Block startSums(const Expr &position) const;
  Block takeScores(const Expr &round, const Expr &start, const Expr &step) const;
  Block roundWeights() const;
  Block computeItem(const Expr &round, const Expr &start) const;
  Block storeItem() const;
  Block consume() const;

  bool takesTurns() const { return shape.takesTurns && shape.consumers() > 1; }
  Expr consumer() const { return warp / warpsInGroup % shape.consumers(); }
  Expr consumerWarp() const { return warp % (shape.consumers() * warpsInGroup); }
  Expr lane() const { return thread % warpSize; }

  const WgmmaAttentionShape &shape;
  Symbols &symbols;
  const AttentionTiles tiles;
  const SoftmaxFormula formula;
  const AttentionResults results;
  /// A block takes so many neighbouring items at a time, so that a long one comes with a short one.
  const int64_t together;
  const int64_t blocks;
  const Expr block, thread, warp;
  std::vector<TensorMap> maps;
  Ring q, k, v;
  const ThreadSoftmax softmax;
  const ArrayId weights;
  std::optional<TmaEpilogue> tmaEpilogue;
  ArrayId turns = 0; ///< An mbarrier for each consumer.
};

KernelBuilder::KernelBuilder(const Attention &written, const Attention &computed,
                             const Sources &sources, const WgmmaAttentionShape &shape,
                             Symbols &symbols)
    : shape(shape), symbols(symbols), tiles(computed, shape.tile, symbols),
      formula(computed, tiles.score.score, shape.element),
      results(written, tiles, formula, warpsInGroup - 1, symbols),
      together(shape.tile.skips && shape.blocks > 0 && tiles.count() > shape.blocks ? 2 : 1),
      blocks(
          std::min(shape.blocks > 0 ? shape.blocks : unbounded, ceilDiv(tiles.count(), together))),
      block(symbols.addVariable({0, blocks - 1})),
      thread(symbols.addVariable({0, (shape.consumers() + 1) * warpgroupSize - 1})),
      warp(uniform(thread / warpSize)),
      q(sources.q, shape.tile.queries, shape.depth, shape.queryStages, maps, symbols),
      k(sources.k, shape.tile.keys, shape.depth, shape.stages, maps, symbols),
      v(sources.v, shape.tile.channels, shape.tile.keys, shape.stages, maps, symbols),
      softmax(tiles, formula,
              {wgmmaLayout(Scalar::F32, shape.tile.keys, consumerWarp() * rowsOfWarp, lane()),
               wgmmaLayout(Scalar::F32, shape.tile.channels, consumerWarp() * rowsOfWarp, lane())},
              symbols),
      weights(symbols.addTemporary(shape.element, shape.weightTerms * shape.tile.keys / 2,
                                   Memory::Private)) {
  if (auto view = TmaEpilogue::viewOf(results.epilogue, results.output, symbols))
    tmaEpilogue.emplace(results.epilogue, std::move(*view), shape.tile.channels,
                        shape.consumers() * warpsInGroup, maps, symbols);
  for (Ring *ring : {&q, &k, &v})
    ring->addMbarriers(symbols);
  turns = symbols.addTemporary(Scalar::I64, shape.consumers(), Memory::Shared);
}

Block KernelBuilder::forItems(llvm::function_ref<Block(const Expr &)> body) const {
  Expr rounds = 0;
  for (int64_t i = 0; i < together; ++i)
    rounds = rounds + ceilDiv(Expr(ceilDiv(tiles.count() - i, together)) - block, blocks);
  return repeat(symbols, 0, rounds, [&](const Expr &round) {
    return tiles.atItem((round / together * blocks + block) * together + round % together,
                        together > 1 ? QueryOrder::Paired : QueryOrder::Descending, body(round));
  });
}

Block KernelBuilder::forItemsInRings(
    llvm::function_ref<Block(const Expr &, const Expr &)> body) const {
  // Only a stage and the parity of its lap matter, so the count may wrap.
  const int64_t period = 2 * shape.stages;
  const ArrayId count = symbols.addTemporary(Scalar::I32, 1, Memory::Private);
  const Expr position = minimum(maximum(toIndex(symbols.load(count)), 0), period - 1),
             next = (position + tiles.keyTileCount()) % period;
  Block all{Store{count, 0, zero({Scalar::I32})}};
  append(all, forItems([&](const Expr &round) {
           Block own = body(round, position);
           own.emplace_back(
               Store{count, 0, apply(Opcode::TruncI, {Scalar::I32}, {fromIndex(next)})});
           return own;
         }));
  return all;
}

Block KernelBuilder::initialize() const {
  Block first;
  for (int64_t map = 0; map < std::ssize(maps); ++map)
    first.emplace_back(prefetchTensorMap(map));
  for (const Ring *ring : {&q, &k, &v})
    append(first, ring->initialize(shape.consumers() * warpsInGroup));
  for (int64_t i = 0; takesTurns() && i < shape.consumers(); ++i)
    first.emplace_back(initMbarrier({turns, i}, warpsInGroup));
  first.emplace_back(fenceAsyncProxy());
  Block body = when(less(thread, 1), std::move(first));
  body.emplace_back(barrier());
  return body;
}

/// In the order in which the stages come free.
Block KernelBuilder::loadItem(const Expr &round, const Expr &position) const {
  const auto firstKey = [&](const Expr &step) {
    return (tiles.firstKeyTile() + step) * shape.tile.keys;
  };
  Block body = k.load(position, {firstKey(0), 0});
  append(body, q.load(round, {tiles.firstQuery(), 0}));
  append(body, repeat(symbols, 0, tiles.keyTileCount(), [&](const Expr &step) {
           Block own = when(less(step + 1, tiles.keyTileCount()),
                            k.load(position + step + 1, {firstKey(step + 1), 0}));
           append(own, v.load(position + step, {tiles.firstChannel(), firstKey(step)}));
           return own;
         }));
  return body;
}

Block KernelBuilder::produce() const {
  Block loads = forItemsInRings(std::bind_front(&KernelBuilder::loadItem, this)), scans;
  if (results.scan)
    scans = forItems([&](const Expr &) {
      return results.scan->scan(maximum(thread % warpgroupSize - warpSize, 0));
    });
  return when(less(warp % warpsInGroup, 1), when(elect(), std::move(loads)), std::move(scans));
}

Block KernelBuilder::startScores(const Expr &round, const Expr &position) const {
  Block body;
  // The first consumer has the first turn without being given it.
  if (takesTurns())
    body.emplace_back(waitForPhase({turns, consumer()}, position + 1 + minimum(consumer(), 1)));
  body.emplace_back(beginWgmmas(softmax.scores));
  for (int64_t at = 0; at < shape.depth; at += wgmmaDepth)
    body.emplace_back(wgmma({softmax.scores, 0}, q.matrixAt(round, consumer() * wgmmaRows, at),
                            k.matrixAt(position, 0, at), shape.tile.keys, at > 0));
  body.emplace_back(commitWgmmas());
  return body;
}

Block KernelBuilder::startSums(const Expr &position) const {
  Block body = softmax.rescaleSums();
  append(body, {v.await(position), beginWgmmas(softmax.sums)});
  for (int64_t key = 0; key < shape.weightTerms * shape.tile.keys; key += wgmmaDepth)
    body.emplace_back(wgmma({softmax.sums, 0}, Address{weights, key / 2},
                            v.matrixAt(position, 0, key % shape.tile.keys), shape.tile.channels,
                            true));
  body.emplace_back(commitWgmmas());
  return body;
}

/// Once the products of a step have started, of which the scores are the first.
Block KernelBuilder::takeScores(const Expr &round, const Expr &start, const Expr &step) const {
  Block body =
      arriveAsWarp({turns, (consumer() + 1) % shape.consumers()}, lane(), boolean(takesTurns()));
  body.emplace_back(waitForWgmmas(softmax.scores, asConstant(step) == 0 ? 0 : 1));
  append(body, arriveAsWarp(k.empty(start + step), lane()));
  append(body, arriveAsWarp(q.empty(round), lane(), less(tiles.keyTileCount(), step + 2)));
  append(body, softmax.weigh(tiles.firstKeyTile() + step));
  // This also ends a basic block. ptxas would otherwise put the wait for the sums before the
  // softmax.
  append(body, when(less(step + 1, tiles.keyTileCount()), {k.await(start + step + 1)}));
  return body;
}

Block KernelBuilder::roundWeights() const {
  Block body;
  const int64_t count = symbols[softmax.scores].size;
  for (int64_t i = 0; i < symbols[weights].size; i += 2)
    body.emplace_back(Store{weights, i, softmax.weightPair(i % count, i / count)});
  body.emplace_back(beginWgmmas(weights));
  return body;
}

Block KernelBuilder::computeItem(const Expr &round, const Expr &start) const {
  const Expr steps = tiles.keyTileCount();
  Block body = softmax.start();
  append(body, {k.await(start), q.await(round)});
  append(body, startScores(round, start));
  append(body, takeScores(round, start, 0));
  append(body, roundWeights());
  append(body, repeat(symbols, 1, steps, [&](const Expr &step) {
           Block own = startScores(round, start + step);
           append(own, startSums(start + step - 1));
           append(own, takeScores(round, start, step));
           // The wait holds the scores too, so that the softmax stays before it and the rounding
           // after.
           append(own, {waitForWgmmas(softmax.scores, 0), waitForWgmmas(softmax.sums, 0)});
           append(own, arriveAsWarp(v.empty(start + step - 1), lane()));
           append(own, roundWeights());
           return own;
         }));
  append(body, startSums(start + steps - 1));
  body.emplace_back(waitForWgmmas(softmax.sums, 0));
  append(body, arriveAsWarp(v.empty(start + steps - 1), lane()));
  append(body, storeItem());
  return body;
}

Block KernelBuilder::storeItem() const {
  Block body = results.finishRows(softmax, lane());
  llvm::SmallVector<Expr> pairs;
  for (int64_t i = 0; i < symbols[softmax.sums].size; i += 2)
    pairs.push_back(pack({symbols.load(softmax.sums, i), symbols.load(softmax.sums, i + 1)}));
  append(body, tmaEpilogue
                   ? tmaEpilogue->store(pairs, results.tile(), consumerWarp() * rowsOfWarp,
                                        consumerWarp(), lane())
                   : results.epilogue.store(pairs, softmax.layout.sums.positions, results.tile()));
  return body;
}

Block KernelBuilder::consume() const {
  Block body = forItemsInRings(std::bind_front(&KernelBuilder::computeItem, this));
  if (tmaEpilogue)
    append(body, TmaEpilogue::drain());
  return body;
}

std::vector<ScheduledKernel> KernelBuilder::build() const {
  const RegisterShares shares = sharesFor(shape);
  Block consumers, producer;
  if (shares.atEntry > 0) {
    consumers.emplace_back(raiseRegistersTo(shares.consumer));
    producer.emplace_back(lowerRegistersTo(shares.producer));
  }
  append(consumers, consume());
  append(producer, produce());
  Block body = initialize();
  append(body, when(less(warp / warpsInGroup, shape.consumers()), std::move(consumers),
                    std::move(producer)));
  return results.around({.blocks = {block},
                         .threads = {thread},
                         .body = std::move(body),
                         .tensorMaps = maps,
                         .registerLimit = shares.atEntry});
}

} // namespace

int64_t WgmmaAttentionShape::consumers() const { return tile.queries / wgmmaRows; }

int64_t WgmmaAttentionShape::mostRegisters() const {
  // For the peaks and totals, addresses and counters.
  constexpr int64_t others = 32;
  return sharesFor(*this).consumer - others;
}

int64_t WgmmaAttentionShape::sharedBytes() const {
  const auto bytesOf = [&](int64_t lines, int64_t width, int64_t count) {
    return SwizzledTile{element, lines, width}.allocatedBytes(count);
  };
  constexpr int64_t arraysOfMbarriers = 4;
  return bytesOf(tile.queries, depth, queryStages) + bytesOf(tile.keys, depth, stages) +
         bytesOf(tile.keys, tile.channels, stages) + arraysOfMbarriers * bankRowBytes +
         TmaEpilogue::sharedBytes(Scalar::F64, tile.channels, consumers() * warpsInGroup);
}

std::vector<ScheduledKernel> wgmmaAttention(const Attention &written, const Attention &computed,
                                            const WgmmaAttentionShape &shape,
                                            const Problem &problem, Symbols &symbols) {
  std::vector<ScheduledKernel> kernels;
  const auto sourceOf = [&](const Expr &operand, const Expr &mn, const Expr &k) {
    const OperandSource source(operand, computed.batch[0], mn, k, shape.element, symbols);
    return source.view(symbols) ? source : source.packed(problem, symbols, kernels);
  };
  const Sources sources{sourceOf(computed.q, computed.queries[0], computed.depth),
                        sourceOf(computed.k, computed.key, computed.depth),
                        sourceOf(computed.v, computed.channel, computed.key)};
  for (ScheduledKernel &kernel : KernelBuilder(written, computed, sources, shape, symbols).build())
    kernels.insert(kernel.once ? kernels.begin() : kernels.end(), std::move(kernel));
  return kernels;
}

} // namespace lowtune::ir
