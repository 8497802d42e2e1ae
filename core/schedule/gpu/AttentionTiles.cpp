#include "core/schedule/gpu/AttentionTiles.h"

namespace lowtune::ir {

enum class Side : std::uint8_t { Least, Most };

/// A bound on an index over all values of `vars`.
static Expr extreme(const Expr &index, const IdSet &vars, Side side) {
  if (!index->vars.intersects(vars))
    return index;
  if (const auto *form = index.as<Sum>()) {
    const Side other = side == Side::Most ? Side::Least : Side::Most;
    Expr total = form->constant;
    for (const auto &[atom, coefficient] : form->terms)
      total = total + extreme(atom, vars, coefficient > 0 ? side : other) * coefficient;
    return total;
  }
  if (!index.is<Div>() && !index.is<Min>() && !index.is<Max>())
    return side == Side::Most ? index->range.hi : index->range.lo;
  Operands operands = index.operands();
  for (Expr &operand : operands)
    operand = extreme(operand, vars, side);
  return rebuild(index, operands);
}

static Expr cut(int64_t extent, int64_t size, Symbols &symbols) {
  return symbols.addVariable({0, ceilDiv(extent, size) - 1});
}

AttentionTiles::AttentionTiles(const Attention &attention, const AttentionTiling &tiling,
                               Symbols &symbols)
    : attention(attention), size(tiling), score(BoundedScore::of(attention)),
      keyTiles(ceilDiv(extentOf(attention.key), size.keys)),
      slice(cut(keyTiles, ceilDiv(keyTiles, size.slices), symbols)),
      channelTile(cut(extentOf(attention.channel), size.channels, symbols)),
      queryTile(cut(extentOf(attention.queries), size.queries, symbols)),
      anyRow(symbols.addVariable({0, std::min(size.queries, extentOf(attention.queries)) - 1})),
      anyKey(symbols.addVariable({0, size.keys - 1})) {
  if (size.skips && score.mask)
    extents.emplace(attention, score.mask, size.queries, symbols);
  findKeyTiles();
}

Expr AttentionTiles::inTile(const Expr &bound, const Expr &key) const {
  return substitute(
      bound, {{attention.queries[0]->id(), firstQuery() + anyRow}, {attention.key->id(), key}});
}

void AttentionTiles::findKeyTiles() {
  const int64_t inSlice = ceilDiv(keyTiles, size.slices);
  const Expr sliceStart = extentOf(slice) > 1 ? slice * inSlice : Expr(0),
             sliceEnd = minimum(sliceStart + inSlice, keyTiles);
  Expr begin = sliceStart, end = sliceEnd;
  for (const Expr &bound : score.bounds) {
    const std::optional<int64_t> stride = size.skips ? strideOf(bound, attention.key) : 0;
    if (stride.value_or(0) == 0)
      continue;
    const Expr atFirstKey = extreme(inTile(bound, 0), anyRow->vars, Side::Most);
    if (*stride < 0)
      end = minimum(end, atFirstKey / -*stride / size.keys + 1);
    else
      begin = maximum(begin, ceilDiv(atFirstKey * -1, *stride) / size.keys);
  }
  if (extents)
    end = minimum(end, ceilDiv(extents->endOfTile(queryTile), size.keys));
  first = minimum(begin, sliceEnd - 1);
  steps = minimum(maximum(end - first, 1), inSlice);
}

Expr AttentionTiles::itemInBatch() const {
  return (slice * extentOf(channelTile) + channelTile) * extentOf(queryTile) + queryTile;
}

Block AttentionTiles::atItem(const Expr &number, QueryOrder order, Block body) const {
  Substitution values =
      unflatten({attention.batch[0], slice, channelTile, queryTile}, minimum(number, count() - 1));
  const int64_t last = extentOf(queryTile) - 1;
  Expr &tile = values[queryTile->id()];
  tile = order == QueryOrder::Descending
             ? Expr(last) - tile
             : maximum(tile / 2, Expr(last) - tile / 2 - tile % 2 * (last + 1));
  return substitute(std::move(body), values);
}

Expr AttentionTiles::shows(const Expr &query, const Expr &key) const {
  Expr all =
      extentOf(attention.key) % size.keys == 0 ? boolean(true) : less(key, extentOf(attention.key));
  for (const Expr &bound : score.bounds)
    all = both(all, nonNegative(substitute(
                        bound, {{attention.queries[0]->id(), query}, {attention.key->id(), key}})));
  return all;
}

Expr AttentionTiles::showsAll(const Expr &keyTile) const {
  Expr all = extentOf(attention.key) % size.keys == 0 ? boolean(true) : less(keyTile, keyTiles - 1);
  for (const Expr &bound : score.bounds)
    all = both(all, nonNegative(extreme(inTile(bound, keyTile * size.keys + anyKey),
                                        anyRow->vars | anyKey->vars, Side::Least)));
  return all;
}

} // namespace lowtune::ir
