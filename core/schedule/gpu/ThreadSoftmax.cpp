#include "core/schedule/gpu/ThreadSoftmax.h"

#include "core/ir/Floats.h"
#include "core/schedule/Jam.h"
#include "core/schedule/gpu/TeamReduction.h"

#include <cmath>

namespace lowtune::ir {

static ArrayId arrayFor(const AccumulatorLayout &layout, Symbols &symbols) {
  return symbols.addTemporary(Scalar::F32, std::ssize(layout.positions) * layout.type.lanes,
                              Memory::Private);
}

static std::vector<int64_t> elementsIn(const AccumulatorLayout &layout, const Expr &row) {
  std::vector<int64_t> elements;
  for (int64_t i = 0; i < std::ssize(layout.positions) * layout.type.lanes; ++i)
    if (layout.positions[i / layout.type.lanes].first == row)
      elements.push_back(i);
  return elements;
}

ThreadSoftmax::ThreadSoftmax(const AttentionTiles &tiles, const SoftmaxFormula &formula,
                             SoftmaxLayout shares, Symbols &symbols)
    : layout(std::move(shares)), scores(arrayFor(layout.scores, symbols)),
      sums(arrayFor(layout.sums, symbols)), tiles(tiles), formula(formula), symbols(symbols) {
  const auto scalar = [&] { return symbols.addTemporary(Scalar::F32, 1, Memory::Private); };
  for (const Expr &place : llvm::make_first_range(layout.scores.positions))
    if (std::ranges::find(rows, place, &Row::place) == rows.end())
      rows.push_back({place, elementsIn(layout.scores, place), elementsIn(layout.sums, place),
                      scalar(), scalar(), scalar()});
}

Block ThreadSoftmax::start() const {
  Block block;
  for (const Row &row : rows) {
    append(block, {Store{row.peak, 0, f32(-HUGE_VAL)}, Store{row.total, 0, f32(0)}});
    for (const int64_t i : row.sums)
      block.emplace_back(Store{sums, i, f32(0)});
  }
  return block;
}

/// Past the last query or key it reads the mask of the last.
Block ThreadSoftmax::score(const Expr &keyTile) const {
  const Attention &attention = tiles.attention;
  if (isLoadOf(formula.argument(), attention.product))
    return {};
  const int64_t keys = extentOf(attention.key), held = layout.scores.type.lanes,
                lanes = keys % held == 0 ? held : 1;
  Jam jam(symbols, TargetKind::Cuda, lanes, {attention.product});
  std::vector<Group> groups;
  Block before, after;
  for (int64_t i = 0; i < symbols[scores].size; i += lanes) {
    const auto &[row, column] = layout.scores.positions[i / held];
    const Expr query = minimum(tiles.firstQuery() + row, extentOf(attention.queries) - 1),
               key = keyTile * tiles.size.keys + column + i % held;
    const int group = static_cast<int>(groups.size());
    groups.push_back(consecutive(
        attention.key,
        keys % tiles.size.keys == 0 ? key : minimum(key / lanes, keys / lanes - 1) * lanes, lanes,
        {{attention.queries[0]->id(), query}}));
    llvm::SmallVector<Expr> products;
    for (int lane = 0; lane < lanes; ++lane) {
      products.push_back(symbols.load(scores, i + lane));
      after.emplace_back(Store{scores, i + lane, slice(jam.read(attention.product, group), lane)});
    }
    before.emplace_back(jam.write(attention.product, group, pack(products)));
  }
  append(before, jam({Store{attention.product, 0, formula.argument()}}, groups));
  append(before, std::move(after));
  return before;
}

/// Adding -inf keeps a NaN, and makes one of +inf. Such a row is then computed plainly.
Block ThreadSoftmax::hide(const Expr &keyTile) const {
  const int lanes = layout.scores.type.lanes;
  Block block;
  for (int64_t i = 0; i < symbols[scores].size; ++i) {
    const auto &[row, column] = layout.scores.positions[i / lanes];
    const Expr own = symbols.load(scores, i),
               shows = tiles.shows(tiles.firstQuery() + row,
                                   keyTile * tiles.size.keys + column + i % lanes);
    block.emplace_back(Store{scores, i, select(shows, own, addF(own, f32(-HUGE_VAL)))});
  }
  return when(negation(tiles.showsAll(keyTile)), std::move(block));
}

/// In two chains, since each operation waits for the last of its own.
Expr ThreadSoftmax::fold(Opcode op, const Expr &start, const Row &row) const {
  std::array<Expr, 2> chains{start, Expr()};
  for (auto [i, element] : llvm::enumerate(row.scores)) {
    const Expr value = symbols.load(scores, element);
    chains[i % 2] = chains[i % 2] ? binary(op, chains[i % 2], value) : value;
  }
  return chains[1] ? binary(op, chains[0], chains[1]) : chains[0];
}

Block ThreadSoftmax::weigh(const Expr &keyTile) const {
  Block block = score(keyTile);
  append(block, hide(keyTile));
  for (const Row &row : rows) {
    const Expr peak = symbols.load(row.peak),
               grown = reduceLanes({.op = Opcode::MaxNumF}, fold(Opcode::MaxNumF, peak, row),
                                   layout.team);
    append(block,
           {Store{row.rescaling, 0, formula.rescaling(peak, grown)}, Store{row.peak, 0, grown}});
  }
  for (const Row &row : rows) {
    for (const int64_t i : row.scores)
      block.emplace_back(
          Store{scores, i, formula.weight(symbols.load(scores, i), symbols.load(row.peak))});
    const Expr earlier = mulF(symbols.load(row.total), symbols.load(row.rescaling));
    block.emplace_back(Store{row.total, 0, fold(Opcode::AddF, earlier, row)});
  }
  return block;
}

Block ThreadSoftmax::rescaleSums() const {
  Block block;
  for (const Row &row : rows)
    for (const int64_t i : row.sums)
      block.emplace_back(Store{sums, i, mulF(symbols.load(sums, i), symbols.load(row.rescaling))});
  return block;
}

Expr ThreadSoftmax::weightPair(int64_t first, int64_t term) const {
  Expr rest = pack({symbols.load(scores, first), symbols.load(scores, first + 1)});
  const auto rounded = [&] { return apply(Opcode::TruncF, {formula.weightType, 2}, {rest}); };
  for (; term > 0; --term)
    rest = subF(rest, asF32(rounded()));
  return rounded();
}

} // namespace lowtune::ir
