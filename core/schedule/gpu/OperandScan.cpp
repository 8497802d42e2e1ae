#include "core/schedule/gpu/OperandScan.h"

#include "core/ir/Floats.h"
#include "core/schedule/Jam.h"
#include "core/schedule/gpu/Grid.h"
#include "core/schedule/gpu/Staging.h"
#include "core/schedule/gpu/TeamReduction.h"

#include <cmath>

namespace lowtune::ir {

OperandScan::OperandScan(const AttentionTiles &tiles, int64_t warps, Symbols &symbols)
    : tiles(tiles), warps(warps), symbols(symbols),
      flags(symbols.addTemporary(Scalar::F32, tiles.count() * warps, Memory::Global)) {}

static Expr larger(const Expr &a, const Expr &b) { return binary(Opcode::MaximumF, a, b); }

/// math.absf would widen 16-bit numbers first.
static Expr magnitude(const Expr &value) {
  return larger(value, apply(Opcode::NegF, value->type, {value}));
}

Block OperandScan::scanOperand(const Expr &operand, const Expr &rows, const Expr &columns,
                               double limit, const Expr &thread, ArrayId probe) const {
  constexpr int64_t inFlight = 4;
  const OperandTraits traits = OperandTraits::of(operand, rows, columns, symbols);
  const Expr value = byteSize(traits.element) == 2 ? narrowed(operand) : operand;
  const Expr &along = traits.isKMajor ? columns : rows, &across = traits.isKMajor ? rows : columns;
  const int lanes = static_cast<int>(traits.lanes), kept = std::min(lanes, 2);
  const int64_t inLine = extentOf(along) / lanes, vectors = inLine * extentOf(across),
                share = ceilDiv(vectors, tiles.itemsOfBatch()), threads = warps * warpSize;

  const Type type{value->type.element, kept};
  const ArrayId largest = symbols.addTemporary(type.element, kept, Memory::Private);
  Block block{Store{largest, 0, zero(type)}};
  append(block, repeat(symbols, 0, ceilDiv(share, inFlight * threads), [&](const Expr &trip) {
           Expr found = symbols.load(largest, 0, kept);
           for (int64_t i = 0; i < inFlight; ++i) {
             const Expr own = minimum((trip * inFlight + i) * threads + thread, share - 1),
                        at = minimum(tiles.itemInBatch() * share + own, vectors - 1);
             const Expr vector = Jam(symbols, TargetKind::Cuda, lanes, {})(
                 value,
                 consecutive(along, at % inLine * lanes, lanes, {{across->id(), at / inLine}}));
             for (int lane = 0; lane < lanes; lane += kept)
               found = larger(found, magnitude(slice(vector, lane, kept)));
           }
           return Block{Store{largest, 0, found}};
         }));
  const Expr size = acrossLanes(asF32(symbols.load(largest, 0, kept)), larger);
  block.emplace_back(Store{
      probe, 0,
      select(compareF(FloatPredicate::Ole, size, f32(limit)), symbols.load(probe), f32(NAN))});
  return block;
}

Block OperandScan::scan(const Expr &thread) const {
  const Attention &of = tiles.attention;
  const double factorLimit = std::sqrt(1e15 / static_cast<double>(extentOf(of.depth)));
  const ArrayId probe = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
  Block block{Store{probe, 0, f32(0)}};
  append(block, scanOperand(of.q, of.queries[0], of.depth, factorLimit, thread, probe));
  append(block, scanOperand(of.k, of.key, of.depth, factorLimit, thread, probe));
  append(block,
         scanOperand(of.v, of.channel, of.key, std::numeric_limits<float>::max(), thread, probe));
  block.emplace_back(
      Store{probe, 0, reduceLanes({.op = Opcode::AddF}, symbols.load(probe), warpSize)});
  const Expr item = of.batch[0] * tiles.itemsOfBatch() + tiles.itemInBatch();
  append(block, when(less(thread % warpSize, 1),
                     {Store{flags, item * warps + thread / warpSize, symbols.load(probe)}}));
  return block;
}

Block OperandScan::addFlags(ArrayId probe, const Expr &lane) const {
  const int64_t count = tiles.itemsOfBatch() * warps;
  const ArrayId sum = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
  Block block{Store{sum, 0, f32(0)}};
  append(block, repeat(symbols, 0, ceilDiv(count, warpSize), [&](const Expr &trip) {
           const Expr flag = symbols.load(flags, tiles.attention.batch[0] * count +
                                                     minimum(trip * warpSize + lane, count - 1));
           return Block{Store{sum, 0, addF(symbols.load(sum), flag)}};
         }));
  block.emplace_back(Store{
      probe, 0,
      addF(symbols.load(probe), reduceLanes({.op = Opcode::AddF}, symbols.load(sum), warpSize))});
  return block;
}

} // namespace lowtune::ir
