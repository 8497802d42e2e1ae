#include "core/schedule/gpu/MaskExtents.h"

#include "core/ir/Floats.h"
#include "core/schedule/Jam.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/Staging.h"
#include "core/schedule/gpu/TeamReduction.h"

#include <numeric>

namespace lowtune::ir {

static Accumulator greatest() { return {.op = Opcode::MaxSI, .identity = zero({Scalar::I32})}; }

static Expr asI32(const Expr &index) {
  return apply(Opcode::TruncI, {Scalar::I32}, {fromIndex(index)});
}

int64_t MaskExtents::batchesSharing(const Attention &attention, const Expr &mask,
                                    Symbols &symbols) {
  const Expr &batch = attention.batch[0];
  for (int64_t count = extentOf(batch); count > 1; --count) {
    if (extentOf(batch) % count != 0)
      continue;
    const Expr outer = symbols.addVariable({0, extentOf(batch) / count - 1}),
               inner = symbols.addVariable({0, count - 1});
    if (!substitute(mask, {{batch->id(), outer * count + inner}})->vars.contains(inner->id()))
      return count;
  }
  return 1;
}

MaskExtents::MaskExtents(const Attention &attention, const Expr &mask, int64_t tileQueries,
                         Symbols &symbols)
    : attention(attention), mask(mask), symbols(symbols),
      sharing(batchesSharing(attention, mask, symbols)),
      rows(mask->vars.contains(attention.queries[0]->id()) ? extentOf(attention.queries) : 1),
      tileQueries(tileQueries), rowsOfGroup(rows > 1 ? std::gcd(tileQueries, 16) : 1),
      groups(ceilDiv(rows, rowsOfGroup)),
      ends(symbols.addTemporary(Scalar::I32, extentOf(attention.batch) / sharing * groups,
                                Memory::Global)) {
  symbols[ends].isPrepared =
      llvm::all_of(mask->reads, [&](ArrayId array) { return symbols[array].isFixed; }) &&
      (mask->vars - idsOf({attention.batch[0], attention.queries[0], attention.key})).empty();
}

Block MaskExtents::scanRow(const Expr &row, const Expr &lane, ArrayId end) const {
  constexpr int64_t inFlight = 4;
  const Expr &key = attention.key;
  const int64_t lanes = widestLoad(mask, key, symbols), vectors = extentOf(key) / lanes;
  return repeat(symbols, 0, ceilDiv(vectors, inFlight * warpSize), [&](const Expr &trip) {
    Expr found = symbols.load(end);
    for (int64_t i = 0; i < inFlight; ++i) {
      const Expr first = minimum((trip * inFlight + i) * warpSize + lane, vectors - 1) * lanes;
      const Expr values = Jam(symbols, TargetKind::Cuda, lanes, {})(
          mask, consecutive(key, first, lanes, {{attention.queries[0]->id(), row}}));
      for (int at = 0; at < lanes; ++at)
        found = select(compareF(FloatPredicate::Olt, slice(values, at), f32(10 * leastPeak)), found,
                       greatest().combine(found, asI32(first + (at + 1))));
    }
    return Block{Store{end, 0, found}};
  });
}

ScheduledKernel MaskExtents::kernel() const {
  const Expr shared = symbols.addVariable({0, extentOf(attention.batch) / sharing - 1}),
             group = symbols.addVariable({0, groups - 1}),
             thread = symbols.addVariable({0, rowsOfGroup * warpSize - 1});
  const ArrayId end = symbols.addTemporary(Scalar::I32, 1, Memory::Private);
  const Expr held = symbols.load(end);
  Block body{Store{end, 0, zero({Scalar::I32})}};
  append(body, substitute(scanRow(minimum(group * rowsOfGroup + thread / warpSize, rows - 1),
                                  thread % warpSize, end),
                          {{attention.batch[0]->id(), shared * sharing}}));
  append(body,
         {Store{end, 0, reduceLanes(greatest(), held, warpSize)},
          Store{end, 0, select(less(0, toIndex(held)), held, asI32(extentOf(attention.key)))}});
  append(body, reduceTeam(greatest(), held, end, Expr(0), thread, symbols));
  append(body, when(less(thread, 1), {Store{ends, shared * groups + group, held}}));
  ScheduledKernel result = blockPerTile({shared, group}, thread, std::move(body), symbols);
  result.once = symbols[ends].isPrepared;
  return result;
}

Expr MaskExtents::endOfTile(const Expr &queryTile) const {
  const int64_t inTile = std::min(tileQueries / rowsOfGroup, groups);
  Expr end;
  for (int64_t i = 0; i < inTile; ++i) {
    const Expr own = symbols.load(ends, attention.batch[0] / sharing * groups +
                                            minimum(queryTile * inTile + i, groups - 1));
    end = end ? greatest().combine(end, own) : own;
  }
  return minimum(maximum(toIndex(end), 0), extentOf(attention.key));
}

} // namespace lowtune::ir
