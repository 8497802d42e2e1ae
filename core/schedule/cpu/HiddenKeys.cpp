#include "core/schedule/cpu/HiddenKeys.h"

#include "core/ir/Floats.h"
#include "core/schedule/Jam.h"

#include <cmath>

namespace lowtune::ir {

Block PanelRange::forEach(const Axis &keys, Symbols &symbols,
                          llvm::function_ref<Block(const Panel &)> body) const {
  const int64_t whole = keys.extent / keys.block, rest = keys.extent % keys.block;
  Block block = repeat(symbols, begin, minimum(end, whole), [&](const Expr &number) {
    return body({number, number * keys.block, keys.block});
  });
  if (rest > 0)
    append(block, when(both(less(whole, end), less(begin, whole + 1)),
                       body({whole, whole * keys.block, rest})));
  return block;
}

HiddenKeys::HiddenKeys(const Attention &attention, const Axis &keys, int64_t lanes,
                       Symbols &symbols)
    : attention(attention), keys(keys), lanes(lanes), symbols(symbols),
      ofQueries(symbols.addTemporary(Scalar::F32, lanes, Memory::Private)),
      ofAll(symbols.addTemporary(Scalar::F32, lanes, Memory::Private)),
      isTame(symbols.addTemporary(Scalar::I1, 1, Memory::Private)) {}

Store HiddenKeys::addSquares(ArrayId sum, int64_t count,
                             llvm::function_ref<Expr(int64_t)> vector) const {
  Expr squares;
  for (int64_t at = 0; at < count; at += lanes) {
    const Expr value = vector(at);
    squares = squares ? addF(squares, mulF(value, value)) : mulF(value, value);
  }
  return {sum, 0, addF(symbols.load(sum, 0, lanes), squares)};
}

Block HiddenKeys::noteQueries(const Expr &first, const Expr &end) const {
  const int64_t depth = extentOf(attention.depth);
  Block block{Store{ofQueries, 0, f32(0, lanes)}};
  append(
      block, repeat(symbols, first, end, [&](const Expr &query) {
        return forEachBlock(symbols, {depth, lanes, depth}, 0, [&](const Expr &at, int64_t size) {
          Expr vector = Jam(symbols, TargetKind::Cpu, lanes,
                            {})(attention.q, consecutive(attention.depth, at * lanes, size,
                                                         {{attention.queries[0]->id(), query}}));
          return Block{addSquares(ofQueries, size, [&](int64_t) { return vector; })};
        });
      }));
  return block;
}

Block HiddenKeys::noteTile(const PanelRange &panels, const PanelSource &keySource,
                           const PanelSource &valueSource, const CacheTile &valueTile) const {
  auto scan = [&](const PanelSource &source, const Panel &panel, const Expr &steps) {
    return repeat(symbols, 0, steps, [&](const Expr &k) {
      return Block{addSquares(ofAll, panel.size,
                              [&](int64_t at) { return source.load(panel, k, at, lanes); })};
    });
  };
  Block block{Store{ofAll, 0, symbols.load(ofQueries, 0, lanes)}};
  append(block, panels.forEach(keys, symbols, [&](const Panel &panel) {
    return scan(keySource, panel, extentOf(attention.depth));
  }));
  append(block, forEachBlock(symbols, valueTile.axis, 0, [&](const Expr &number, int64_t size) {
           return scan(valueSource, {number, number * valueTile.axis.block, size},
                       valueTile.lengthK);
         }));
  block.emplace_back(Store{
      isTame, 0,
      compareF(FloatPredicate::Ole, acrossLanes(symbols.load(ofAll, 0, lanes), addF), f32(1e14))});
  return block;
}

Block HiddenKeys::narrow(PanelRange &panels, const Panel &rows,
                         llvm::function_ref<Expr(int64_t)> peakOf) const {
  const VarId query = attention.queries[0]->id();
  // A finite mask hides a key only from a query that has seen a far higher score.
  Expr lowestPeak = peakOf(0), keyEnd = 0;
  for (int64_t row = 0; row < rows.size; ++row) {
    const Expr peak = peakOf(row);
    lowestPeak = select(compareF(FloatPredicate::Olt, peak, lowestPeak), peak, lowestPeak);
    keyEnd = maximum(keyEnd, substitute(attention.keyEnd(), {{query, rows.first + row}}));
  }
  const Expr limit = select(compareF(FloatPredicate::Ogt, lowestPeak, f32(-1e29, lanes)),
                            f32(-1e30, lanes), f32(-HUGE_VAL, lanes));

  const ArrayId seen = symbols.addTemporary(Scalar::F32, lanes, Memory::Private);
  auto ifVisible = [&](const Expr &number, Block then) {
    const Expr flags = symbols.load(seen, 0, lanes);
    const Expr end = minimum((number + 1) * keys.block, keys.extent);
    // The last vector of all starts early enough to be whole.
    const int64_t count = std::min(lanes, keys.extent);
    Block block{Store{seen, 0, f32(0, lanes)}};
    append(block, repeat(symbols, 0, keys.block / lanes, [&](const Expr &vector) {
             const Expr first = minimum(number * keys.block + vector * lanes, end - count);
             Expr all = flags;
             for (int64_t row = 0; row < rows.size; ++row) {
               const Expr mask = Jam(symbols, TargetKind::Cpu, lanes, {})(
                   attention.mask,
                   consecutive(attention.key, first, count, {{query, rows.first + row}}));
               all = select(compareF(FloatPredicate::Ugt, mask, limit), f32(1, lanes), all);
             }
             return Block{Store{seen, 0, all}};
           }));
    append(block,
           when(compareF(FloatPredicate::Ogt, acrossLanes(flags, addF), f32(0)), std::move(then)));
    return block;
  };

  // Each end moves inwards until it meets a visible panel.
  const ArrayId first = symbols.addTemporary(Scalar::I64, 1, Memory::Private),
                last = symbols.addTemporary(Scalar::I64, 1, Memory::Private),
                isMoving = symbols.addTemporary(Scalar::I1, 1, Memory::Private);
  auto within = [&](const Expr &number) {
    return minimum(maximum(number, panels.begin), panels.end);
  };
  const PanelRange found{within(toIndex(symbols.load(first))), within(toIndex(symbols.load(last)))};
  const Store stop{isMoving, 0, boolean(false)};
  const Expr bound = within(ceilDiv(keyEnd, keys.block));
  Block search{Store{last, 0, fromIndex(panels.begin)}, Store{isMoving, 0, boolean(true)}};
  append(search,
         repeat(symbols, panels.end - bound, panels.end - panels.begin, [&](const Expr &back) {
           const Expr number = maximum(panels.end - 1 - back, 0);
           return when(symbols.load(isMoving),
                       ifVisible(number, {Store{last, 0, fromIndex(number + 1)}, stop}));
         }));
  search.emplace_back(Store{isMoving, 0, boolean(true)});
  append(search, repeat(symbols, panels.begin, found.end, [&](const Expr &number) {
           return when(symbols.load(isMoving),
                       ifVisible(number, {Store{first, 0, fromIndex(number)}, stop}));
         }));
  Block block{Store{first, 0, fromIndex(panels.begin)}, Store{last, 0, fromIndex(panels.end)}};
  append(block, when(symbols.load(isTame), std::move(search)));
  panels = found;
  return block;
}

} // namespace lowtune::ir
