#include "core/schedule/gpu/AttentionResults.h"

#include "core/ir/Floats.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/TeamReduction.h"

#include <cmath>

namespace lowtune::ir {

constexpr int64_t threadsOfSecondKernel = 128;

static bool canRunTwice(const Block &block, const Symbols &symbols) {
  const Effects effects = effectsOf(block);
  bool storesAnyway = true;
  walk(block, [&](const Stmt &stmt) {
    // A result in doubt must not choose where something is stored.
    const auto *store = stmt.as<Store>();
    storesAnyway &= store && store->index->reads.empty();
  });
  return storesAnyway && llvm::all_of(effects.reads & effects.writes,
                                      [&](ArrayId array) { return symbols.isPrivate(array); });
}

static Expr probed(const Expr &probe, const Expr &value) {
  return addF(probe, mulF(value, f32(0)));
}

static Expr isSet(const Expr &probe) { return compareF(FloatPredicate::Uno, probe, probe); }

static Expr sumOfLanes(const Expr &value, int64_t width) {
  return reduceLanes({.op = Opcode::AddF}, value, width);
}

AttentionResults::AttentionResults(const Attention &written, const AttentionTiles &tiles,
                                   const SoftmaxFormula &formula, int64_t scanningWarps,
                                   Symbols &symbols)
    : written(written), tiles(tiles), formula(formula), symbols(symbols),
      isPartial(extentOf({tiles.slice, tiles.channelTile}) > 1 ||
                !canRunTwice(written.after, symbols)),
      probes(perRow(!isPartial)), peaks(perRow(isPartial)), totals(perRow(isPartial)),
      partials(perRow(isPartial, extentOf(written.channel))), output(outputOf()),
      epilogue(output, Scalar::F32, symbols.addVariable({0, 0}), symbols) {
  if (tiles.size.skips)
    scan.emplace(tiles, scanningWarps, symbols);
}

ArrayId AttentionResults::perRow(bool isNeeded, int64_t count) const {
  const int64_t rows = extentOf({tiles.slice, written.batch[0], written.queries[0]});
  return isNeeded ? symbols.addTemporary(Scalar::F32, rows * count, Memory::Global) : 0;
}

Expr AttentionResults::rowOf(const Expr &slice, const Expr &query) const {
  return (written.batch[0] * extentOf(tiles.slice) + slice) * extentOf(written.queries) + query;
}

Contraction AttentionResults::outputOf() const {
  const Expr place =
      rowOf(tiles.slice, written.queries[0]) * extentOf(written.channel) + written.channel;
  return {.batch = written.batch,
          .rows = written.queries,
          .columns = {written.channel},
          .before = {Store{written.result, 0, emptySum({Scalar::F32})}},
          .after = isPartial ? Block{Store{partials, place, symbols.load(written.result)}}
                             : written.after,
          .accumulator = written.result};
}

BlockTile AttentionResults::tile() const {
  return {tiles.firstQuery(), tiles.firstChannel(), tiles.size.queries, tiles.size.channels};
}

Expr AttentionResults::normalization(const Expr &queryTile, const Expr &peak,
                                     const Expr &total) const {
  Expr factor = formula.normalization(peak, total);
  if (!tiles.extents)
    return factor;
  // A mask that is very low, but not -inf, hides a key only beside one with a far higher score.
  const Expr lacksKeys = both(compareF(FloatPredicate::Olt, peak, f32(MaskExtents::leastPeak)),
                              less(tiles.extents->endOfTile(queryTile), extentOf(written.key)));
  return select(lacksKeys, f32(NAN), factor);
}

Block AttentionResults::finishRows(const ThreadSoftmax &softmax, const Expr &lane) const {
  const int64_t team = softmax.layout.team;
  Block block;
  for (const ThreadSoftmax::Row &row : softmax.rows) {
    const Expr peak = symbols.load(row.peak), total = symbols.load(row.total),
               query = tiles.firstQuery() + row.place, at = rowOf(tiles.slice, query),
               writes = both(less(query, extentOf(written.queries)), less(lane % team, 1));
    block.emplace_back(Store{row.total, 0, sumOfLanes(total, team)});
    if (isPartial) {
      append(block, when(both(writes, less(tiles.channelTile, 1)),
                         {Store{peaks, at, peak}, Store{totals, at, total}}));
      continue;
    }
    const ArrayId probe = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
    block.emplace_back(Store{row.rescaling, 0, normalization(tiles.queryTile, peak, total)});
    Expr all = f32(0);
    for (const int64_t i : row.sums) {
      const Expr sum = symbols.load(softmax.sums, i);
      block.emplace_back(Store{softmax.sums, i, mulF(sum, symbols.load(row.rescaling))});
      all = probed(all, sum);
    }
    block.emplace_back(Store{probe, 0, sumOfLanes(all, team)});
    append(block, when(writes, {Store{probes, at, symbols.load(probe)}}));
  }
  return block;
}

ScheduledKernel AttentionResults::repair() const {
  const int64_t queries = extentOf(written.queries),
                threads = std::min(threadsOfSecondKernel, roundUp(queries, warpSize));
  const Expr group = symbols.addVariable({0, ceilDiv(queries, threads) - 1}),
             thread = symbols.addVariable({0, threads - 1}), query = group * threads + thread;
  const ArrayId probe = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
  Block body{Store{probe, 0, symbols.load(probes, rowOf(0, minimum(query, queries - 1)))}};
  if (scan)
    append(body, scan->addFlags(probe, thread % warpSize));
  append(body, when(both(less(query, queries), isSet(symbols.load(probe))),
                    substitute(written.plainly(symbols), {{written.queries[0]->id(), query}})));
  return blockPerTile({written.batch[0], group}, thread, std::move(body), symbols);
}

/// Element i of a lane's `results` is the channel 32 i + lane.
Block AttentionResults::combineSlices(ArrayId results, ArrayId probe, const Expr &lane) const {
  const Expr &query = written.queries[0];
  const int64_t slices = extentOf(tiles.slice), channels = extentOf(written.channel);
  const ArrayId peak = symbols.addTemporary(Scalar::F32, 1, Memory::Private),
                total = symbols.addTemporary(Scalar::F32, 1, Memory::Private),
                factor = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
  const auto forResults = [&](llvm::function_ref<Block(const Expr &)> body) {
    return repeat(symbols, 0, symbols[results].size, body);
  };
  Block block{Store{peak, 0, f32(-HUGE_VAL)}, Store{total, 0, f32(0)}};
  append(block, repeat(symbols, 0, ceilDiv(slices, warpSize), [&](const Expr &trip) {
           const Expr own =
               symbols.load(peaks, rowOf(minimum(trip * warpSize + lane, slices - 1), query));
           return Block{Store{peak, 0, binary(Opcode::MaxNumF, symbols.load(peak), own)}};
         }));
  block.emplace_back(
      Store{peak, 0, reduceLanes({.op = Opcode::MaxNumF}, symbols.load(peak), warpSize)});
  append(block, forResults([&](const Expr &i) { return Block{Store{results, i, f32(0)}}; }));
  // Several slices at a time, so that their loads are in flight together.
  const int64_t together = ceilDiv(slices, ceilDiv(slices, 8));
  append(block, repeat(symbols, 0, ceilDiv(slices, together), [&](const Expr &trip) {
           const auto plusSlices = [&](Expr sum, ArrayId array, int64_t count, const Expr &at) {
             for (int64_t i = 0; i < together; ++i) {
               const Expr slice = trip * together + i,
                          row = rowOf(minimum(slice, slices - 1), query),
                          scale = formula.rescaling(symbols.load(peaks, row), symbols.load(peak));
               sum = addF(sum, mulF(select(less(slice, slices), scale, f32(0)),
                                    symbols.load(array, row * count + at)));
             }
             return sum;
           };
           Block own{Store{total, 0, plusSlices(symbols.load(total), totals, 1, 0)}};
           append(own, forResults([&](const Expr &i) {
                    const Expr channel = minimum(i * warpSize + lane, channels - 1);
                    return Block{
                        Store{results, i,
                              plusSlices(symbols.load(results, i), partials, channels, channel)}};
                  }));
           return own;
         }));
  block.emplace_back(
      Store{factor, 0,
            normalization(query / tiles.size.queries, symbols.load(peak), symbols.load(total))});
  append(block, forResults([&](const Expr &i) {
           const Expr result = symbols.load(results, i);
           return Block{Store{results, i, mulF(result, symbols.load(factor))},
                        Store{probe, 0, probed(symbols.load(probe), result)}};
         }));
  block.emplace_back(Store{probe, 0, sumOfLanes(symbols.load(probe), warpSize)});
  return block;
}

ScheduledKernel AttentionResults::combine() const {
  const int64_t channels = extentOf(written.channel),
                queries = extentOf({written.batch[0], written.queries[0]}),
                warps = std::min(threadsOfSecondKernel / warpSize, queries);
  const Expr group = symbols.addVariable({0, ceilDiv(queries, warps) - 1}),
             thread = symbols.addVariable({0, warps * warpSize - 1}), lane = thread % warpSize,
             query = group * warps + thread / warpSize;
  const ArrayId probe = symbols.addTemporary(Scalar::F32, 1, Memory::Private),
                results =
                    symbols.addTemporary(Scalar::F32, ceilDiv(channels, warpSize), Memory::Private);
  Block body{Store{probe, 0, f32(0)}};
  if (scan)
    append(body, scan->addFlags(probe, lane));
  append(body, combineSlices(results, probe, lane));
  Block finish = repeat(symbols, 0, symbols[results].size, [&](const Expr &i) {
    const Expr channel = i * warpSize + lane;
    Block own{Store{written.result, 0, symbols.load(results, i)}};
    append(own, substitute(written.after, {{written.channel->id(), channel}}));
    return when(less(channel, channels), std::move(own));
  });
  append(body, when(isSet(symbols.load(probe)), when(less(lane, 1), written.plainly(symbols)),
                    std::move(finish)));
  body = substitute(std::move(body), unflatten({written.batch[0], written.queries[0]}, query));
  return {.blocks = {group}, .threads = {thread}, .body = when(less(query, queries), body)};
}

std::vector<ScheduledKernel> AttentionResults::around(ScheduledKernel kernel) const {
  std::vector<ScheduledKernel> kernels;
  if (tiles.extents)
    kernels.push_back(tiles.extents->kernel());
  kernels.push_back(std::move(kernel));
  kernels.push_back(isPartial ? combine() : repair());
  return kernels;
}

} // namespace lowtune::ir
