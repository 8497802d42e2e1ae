#include "core/schedule/cpu/AttentionKernel.h"

#include "core/ir/Floats.h"
#include "core/schedule/Loops.h"
#include "core/schedule/cpu/HiddenKeys.h"
#include "core/schedule/cpu/OnlineSoftmax.h"

#include <cmath>
#include <numeric>

namespace lowtune::ir {
namespace {

using StateOf = llvm::function_ref<OnlineSoftmax(const Expr &query)>;

/// One thread's work on a tile of queries, for a run of the tiles of keys.
class TileOfQueries {
public:
  TileOfQueries(const Attention &attention, const AttentionBlocking &blocking, const Expr &thread,
                const Expr &number, StateOf stateOf, Symbols &symbols);

  Block build(const Expr &firstKeyTile, const Expr &endKeyTile, bool finishes);

private:
  Block attendToTile();
  Block attend(const Panel &rows, PanelRange panels);
  Block score(const Panel &rows, const Panel &columns);
  Block exponentiate(const Panel &rows, const PanelRange &panels);
  Block weigh(const Panel &rows, const Panel &channels, const PanelRange &panels);

  Block prefetchFor(const Expr &query) const;

  /// The micro-kernel: for k in [begin, end), adds left(row, k) * right(k, vector) to the sums,
  /// which `jam` has row by row as copies of `sum`. The range is not empty.
  using Factor = llvm::function_ref<Expr(const Expr &k, int64_t position)>;
  Block multiply(Jam &jam, ArrayId sum, int64_t rows, int64_t columns, const Expr &begin,
                 const Expr &end, Factor left, Factor right);

  Expr vectorAt(ArrayId array, const Expr &index) const {
    return symbols.load(array, index, static_cast<int>(lanes));
  }
  Expr placeOfScore(const Expr &row, const Expr &key) const {
    return row * pitch + key - valueTile.firstK;
  }

  const Attention &attention;
  const AttentionBlocking &blocking;
  const int64_t lanes;
  const Expr thread, number;
  StateOf stateOf;
  Symbols &symbols;
  std::unique_ptr<PanelSource> queries, keys, values;
  std::optional<HiddenKeys> hidden;
  Expr keyTile;
  CacheTile valueTile;
  int64_t pitch;
  ArrayId scores;        ///< Of a block of queries and a tile of keys; then their powers.
  ArrayId peaks, scales; ///< A vector for each of those queries.
};

TileOfQueries::TileOfQueries(const Attention &attention, const AttentionBlocking &blocking,
                             const Expr &thread, const Expr &number, StateOf stateOf,
                             Symbols &symbols)
    : attention(attention), blocking(blocking), lanes(blocking.lanes), thread(thread),
      number(number), stateOf(stateOf), symbols(symbols),
      // The extra vector keeps the rows out of each other's cache sets.
      pitch(blocking.keys.blocksPerTile() * blocking.keys.block + lanes),
      scores(symbols.addTemporary(Scalar::F32, blocking.queries.block * pitch, Memory::Private)),
      peaks(symbols.addTemporary(Scalar::F32, blocking.queries.block * lanes, Memory::Private)),
      scales(symbols.addTemporary(Scalar::F32, blocking.queries.block * lanes, Memory::Private)) {
  const Operand q{attention.q, attention.queries[0], attention.depth},
      v{attention.v, attention.channel, attention.key};
  queries = blocking.packQueries ? packByPanel(q, lanes, symbols) : readInPlace(q, {}, symbols);
  keys = packByTile({attention.k, attention.key, attention.depth}, {lanes}, symbols);
  values = (blocking.packValues ? packByTile : readInPlace)(v, {lanes}, symbols);
  if (blocking.skipHidden)
    hidden.emplace(attention, blocking.keys, lanes, symbols);
}

Block TileOfQueries::build(const Expr &firstKeyTile, const Expr &endKeyTile, bool finishes) {
  const Axis &axis = blocking.queries;
  const Expr first = axis.firstBlock(number) * axis.block,
             end = minimum(axis.firstBlock(number + 1) * axis.block, axis.extent);
  const int64_t depth = extentOf(attention.depth);
  Block block = queries->enterTile({axis, number, thread, 0, depth, depth});
  append(block, repeat(symbols, first, end, [&](const Expr &q) { return stateOf(q).reset(); }));
  if (hidden)
    append(block, hidden->noteQueries(first, end));
  append(block, repeat(symbols, firstKeyTile, endKeyTile, [&](const Expr &tile) {
           keyTile = tile;
           return attendToTile();
         }));
  if (finishes)
    append(block, repeat(symbols, first, end, [&](const Expr &query) {
             return substitute(stateOf(query).finish(), {{attention.queries[0]->id(), query}});
           }));
  return block;
}

Block TileOfQueries::attendToTile() {
  const Axis &axis = blocking.keys;
  const PanelRange panels{axis.firstBlock(keyTile), axis.firstBlock(keyTile + 1)};
  const int64_t depth = extentOf(attention.depth), channels = extentOf(attention.channel),
                most = axis.blocksPerTile() * axis.block;
  // The panels of the values are no wider than those of the keys, and come out even.
  const int64_t width = roundUp(ceilDiv(channels, ceilDiv(channels, axis.block)), lanes);
  const Expr first = panels.begin * axis.block;
  const Expr length = minimum(minimum(panels.end * axis.block, axis.extent) - first, most);
  valueTile = {{channels, width, channels}, 0, thread, first, length, most};

  Block block = keys->enterTile({axis, keyTile, thread, 0, depth, depth});
  append(block, values->enterTile(valueTile));
  if (hidden)
    append(block, hidden->noteTile(panels, *keys, *values, valueTile));
  append(block, forEachBlock(symbols, blocking.queries, number, [&](const Expr &at, int64_t size) {
           return attend({at, at * blocking.queries.block, size}, panels);
         }));
  return block;
}

Block TileOfQueries::attend(const Panel &rows, PanelRange panels) {
  auto peakOf = [&](int64_t row) { return stateOf(rows.first + row).peak(); };
  Block block = hidden ? hidden->narrow(panels, rows, peakOf) : Block();
  Block work = queries->enterPanel(rows);
  for (int64_t row = 0; row < rows.size; ++row)
    work.emplace_back(Store{peaks, row * lanes, peakOf(row)});
  append(work, panels.forEach(blocking.keys, symbols,
                              [&](const Panel &columns) { return score(rows, columns); }));
  append(work, exponentiate(rows, panels));
  append(work, forEachBlock(symbols, valueTile.axis, 0, [&](const Expr &at, int64_t size) {
           return weigh(rows, {at, at * valueTile.axis.block, size}, panels);
         }));
  append(block, when(hidden ? less(panels.begin, panels.end) : boolean(true), std::move(work)));
  return block;
}

Block TileOfQueries::multiply(Jam &jam, ArrayId sum, int64_t rows, int64_t columns,
                              const Expr &begin, const Expr &end, Factor left, Factor right) {
  auto step = [&](const Expr &k) {
    Block updates;
    int group = 0;
    for (int64_t row = 0; row < rows; ++row)
      for (int64_t at = 0; at < columns; at += lanes, ++group)
        updates.emplace_back(
            jam.write(sum, group,
                      addF(jam.read(sum, group), mulF(splat(left(k, row), lanes), right(k, at)))));
    return updates;
  };
  // Unless LLVM sees that the loop runs, it moves the sums about and spills them.
  const Block loop =
      repeat(symbols, 0, maximum(end - begin, 1), [&](const Expr &k) { return step(begin + k); });
  return unrollInnermost(loop, blocking.unroll, symbols);
}

Block TileOfQueries::score(const Panel &rows, const Panel &columns) {
  const ArrayId sum = attention.product;
  std::vector<Group> groups;
  for (int64_t row = 0; row < rows.size; ++row)
    for (int64_t at = 0; at < columns.size; at += lanes)
      groups.push_back(consecutive(attention.key, columns.first + at,
                                   std::min(lanes, columns.size - at),
                                   {{attention.queries[0]->id(), rows.first + row}}));
  Jam jam(symbols, TargetKind::Cpu, lanes, {sum});
  Block block = jam({Store{sum, 0, f32(0)}}, groups);
  append(block, multiply(
                    jam, sum, rows.size, columns.size, 0, extentOf(attention.depth),
                    [&](const Expr &k, int64_t row) { return queries->load(rows, k, row, 1); },
                    [&](const Expr &k, int64_t at) { return keys->load(columns, k, at, lanes); }));
  append(block, jam({Store{sum, 0, attention.score}}, groups));

  int group = 0;
  for (int64_t row = 0; row < rows.size; ++row) {
    Expr peak = vectorAt(peaks, row * lanes);
    for (int64_t at = 0; at < columns.size; at += lanes, ++group) {
      llvm::SmallVector<Expr> isKey(lanes, boolean(false));
      std::fill_n(isKey.begin(), groups[group].size(), boolean(true));
      const Expr value = select(pack(isKey), jam.read(sum, group), f32(-HUGE_VAL, lanes));
      block.emplace_back(Store{scores, placeOfScore(row, columns.first + at), value});
      peak = greaterOf(value, peak);
    }
    block.emplace_back(Store{peaks, row * lanes, peak});
  }
  return block;
}

Block TileOfQueries::exponentiate(const Panel &rows, const PanelRange &panels) {
  Block block = repeat(symbols, 0, rows.size, [&](const Expr &row) {
    const OnlineSoftmax state = stateOf(rows.first + row);
    const Expr peak = splat(acrossLanes(vectorAt(peaks, row * lanes), greaterOf), lanes);
    return Block{Store{scales, row * lanes, state.scaleFor(peak)}, state.setPeak(peak)};
  });
  const ArrayId sums = symbols.addTemporary(Scalar::F32, lanes, Memory::Private),
                power = symbols.addTemporary(Scalar::F32, lanes, Memory::Private);
  append(block, repeat(symbols, 0, rows.size, [&](const Expr &row) {
           const OnlineSoftmax state = stateOf(rows.first + row);
           Block each{Store{sums, 0, mulF(state.sums(), vectorAt(scales, row * lanes))}};
           append(each, panels.forEach(blocking.keys, symbols, [&](const Panel &columns) {
             Block stores;
             for (int64_t at = 0; at < columns.size; at += lanes) {
               const Expr place = placeOfScore(row, columns.first + at);
               const Expr exponent = subF(vectorAt(scores, place), state.peak());
               append(stores, {Store{power, 0, OnlineSoftmax::power(exponent)},
                               Store{scores, place, vectorAt(power, 0)},
                               Store{sums, 0, addF(vectorAt(sums, 0), vectorAt(power, 0))}});
             }
             return stores;
           }));
           each.emplace_back(state.setSums(vectorAt(sums, 0)));
           append(each, prefetchFor(rows.first + row));
           return each;
         }));
  return block;
}

/// In a model the operands come from other cores, a short row at a time, which no processor
/// foresees. So each query asks for some of the next tile, which may be the next batch's first.
Block TileOfQueries::prefetchFor(const Expr &query) const {
  if (!blocking.prefetch)
    return {};
  const Axis &axis = blocking.keys, &rows = blocking.queries;
  const Expr &batch = attention.batch[0];
  Block hints;
  auto askForRow = [&](const Operand &operand, const Expr &row) {
    const int64_t step = cacheLineBytes / byteSize(narrowed(operand.value)->type.element);
    for (int64_t at = 0; operand.isContiguous(operand.k) && at < extentOf(operand.k); at += step)
      append(hints, operand.prefetch(row, at));
  };
  const int64_t each =
      ceilDiv(axis.blocksPerTile() * axis.block, rows.blocksPerTile() * rows.block);
  const Expr first = axis.firstBlock((keyTile + 1) % axis.tiles()) * axis.block +
                     (query - rows.firstBlock(number) * rows.block) * each;
  for (int64_t i = 0; i < std::min<int64_t>(each, 4); ++i) {
    askForRow({attention.k, attention.key, attention.depth}, first + i);
    askForRow({attention.v, attention.key, attention.channel}, first + i);
  }
  hints = substitute(std::move(hints), {{batch->id(), batch + (keyTile + 1) / axis.tiles()}});
  askForRow({attention.q, attention.queries[0], attention.depth}, query + rows.block);
  return hints;
}

Block TileOfQueries::weigh(const Panel &rows, const Panel &channels, const PanelRange &panels) {
  const ArrayId sum = attention.result;
  Jam jam(symbols, TargetKind::Cpu, lanes, {sum});
  Block block, stores;
  int group = 0;
  for (int64_t row = 0; row < rows.size; ++row) {
    const OnlineSoftmax state = stateOf(rows.first + row);
    for (int64_t at = 0; at < channels.size; at += lanes, ++group) {
      const Expr old = mulF(state.values(channels.first + at), vectorAt(scales, row * lanes));
      block.emplace_back(jam.write(sum, group, f32(0, lanes)));
      stores.emplace_back(state.setValues(channels.first + at, addF(old, jam.read(sum, group))));
    }
  }
  const Expr &first = valueTile.firstK;
  append(block,
         multiply(
             jam, sum, rows.size, channels.size,
             maximum(panels.begin * blocking.keys.block - first, 0),
             minimum(panels.end * blocking.keys.block - first, valueTile.lengthK),
             [&](const Expr &k, int64_t row) {
               return symbols.load(scores, placeOfScore(row, first + k));
             },
             [&](const Expr &k, int64_t at) { return values->load(channels, k, at, lanes); }));
  append(block, std::move(stores));
  return block;
}

/// Another order of `count` tiles, in which any run has both early and late ones. Under a causal
/// mask the late ones take far longer.
Expr scattered(const Expr &tile, int64_t count) {
  int64_t stride = (count * 618 + 500) / 1000;
  while (std::gcd(stride, count) != 1)
    ++stride;
  return tile * stride % count;
}

} // namespace

std::vector<ScheduledKernel> attentionKernels(const Attention &attention,
                                              AttentionBlocking blocking, Symbols &symbols) {
  const Expr &batch = attention.batch[0], &query = attention.queries[0];
  const int64_t keyTiles = blocking.keys.tiles(), parts = std::min(blocking.parts, keyTiles);
  std::array axes{Axis{extentOf(batch)}, Axis{parts}, blocking.queries};
  balance(axes, blocking.threads);
  const Axis &queries = blocking.queries = axes[2];

  const int64_t lanes = blocking.lanes, size = OnlineSoftmax::sizeFor(attention, lanes);
  const ArrayId shared =
      parts == 1 ? 0
                 : symbols.addTemporary(Scalar::F32, extentOf({batch, query}) * parts * size,
                                        Memory::Global);
  auto stateOfPart = [&](const Expr &part, const Expr &row) {
    const Expr slot = (batch * parts + part) * queries.extent + row;
    return OnlineSoftmax(attention, lanes, {shared, slot * size}, symbols);
  };

  std::vector<ScheduledKernel> kernels{forEachTile(
      symbols, axes, blocking.threads, [&](const Expr &thread, llvm::ArrayRef<Expr> tiles) {
        const Expr &part = tiles[1];
        const Expr tile = blocking.skipHidden ? scattered(tiles[2], queries.tiles()) : tiles[2];
        const Scratch own =
            parts > 1
                ? Scratch()
                : Scratch::perThread(Scalar::F32, queries.blocksPerTile() * queries.block * size,
                                     thread, symbols);
        auto stateOf = [&](const Expr &row) {
          if (parts > 1)
            return stateOfPart(part, row);
          const Expr slot = row - queries.firstBlock(tile) * queries.block;
          return OnlineSoftmax(attention, lanes, {own.array, own.base + slot * size}, symbols);
        };
        return substitute(
            TileOfQueries(attention, blocking, thread, tile, stateOf, symbols)
                .build(part * keyTiles / parts, (part + 1) * keyTiles / parts, parts == 1),
            {{batch->id(), tiles[0]}});
      })};
  if (parts == 1)
    return kernels;

  const OnlineSoftmax first = stateOfPart(0, query);
  Block merge = repeat(symbols, 1, parts,
                       [&](const Expr &part) { return first.merge(stateOfPart(part, query)); });
  append(merge, first.finish());
  kernels.push_back(forEachTile(symbols, {Axis{extentOf(batch)}, Axis{queries.extent}},
                                blocking.threads, [&](const Expr &, llvm::ArrayRef<Expr> tiles) {
                                  return substitute(
                                      merge, {{batch->id(), tiles[0]}, {query->id(), tiles[1]}});
                                }));
  return kernels;
}

} // namespace lowtune::ir
