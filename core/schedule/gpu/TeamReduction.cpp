#include "core/schedule/gpu/TeamReduction.h"

#include "core/schedule/gpu/Grid.h"

namespace lowtune::ir {

/// The value of the thread whose lane differs by `bits`. The hardware moves 32 bits at a time.
static Expr fromNeighbour(const Expr &value, int64_t bits) {
  const Scalar type = value->type.element;
  auto as = [](Opcode op, Scalar to, const Expr &from) { return apply(op, {to}, {from}); };
  if (type == Scalar::I32 || type == Scalar::F32)
    return shuffleXor(value, bits);
  if (isFloat(type)) {
    const Scalar narrow = isFp8(type) ? Scalar::I8 : Scalar::I16;
    const Expr raw = as(Opcode::Bitcast, type == Scalar::F64 ? Scalar::I64 : narrow, value);
    return as(Opcode::Bitcast, type, fromNeighbour(raw, bits));
  }
  if (type != Scalar::I64)
    return as(Opcode::TruncI, type, fromNeighbour(as(Opcode::ExtUI, Scalar::I32, value), bits));
  auto half = [&](int shift) {
    const Expr by = constant(type, shift);
    const Expr part = as(Opcode::TruncI, Scalar::I32, binary(Opcode::ShRUI, value, by));
    return binary(Opcode::ShLI, as(Opcode::ExtUI, type, fromNeighbour(part, bits)), by);
  };
  return binary(Opcode::OrI, half(0), half(32));
}

Expr reduceLanes(const Accumulator &accumulator, Expr value, int64_t width) {
  for (int64_t bits = width / 2; bits > 0; bits /= 2)
    value = accumulator.combine(value, fromNeighbour(value, bits));
  return value;
}

Block reduceTeam(const Accumulator &accumulator, const Expr &partial, ArrayId total,
                 const Expr &team, const Expr &thread, Symbols &symbols) {
  const int64_t threads = extentOf(thread), warps = threads / warpSize;
  Block block{Store{total, 0, reduceLanes(accumulator, partial, std::min(threads, warpSize))}};
  if (warps <= 1)
    return block;
  const ArrayId sums =
      symbols.addTemporary(symbols[total].element, extentOf(team) * warps, Memory::Shared);
  append(block, when(less(thread % warpSize, 1),
                     {Store{sums, team * warps + thread / warpSize, symbols.load(total)}}));
  block.emplace_back(barrier());
  const Expr ofOneWarp = symbols.load(sums, team * warps + thread % warps);
  block.emplace_back(Store{total, 0, reduceLanes(accumulator, ofOneWarp, warps)});
  return block;
}

/// Over each `width` neighbouring threads of a warp.
static TeamScan scanLanes(const Scan &scan, Expr value, const Expr &thread, int64_t width) {
  Expr before = scan.identity;
  for (int64_t bit = 1; bit < width; bit *= 2) {
    const Expr other = fromNeighbour(value, bit), isLater = less(bit - 1, thread % (2 * bit));
    before = select(isLater, scan.combine(other, before), before);
    value = scan.comparison
                ? scan.combine(select(isLater, other, value), select(isLater, value, other))
                : scan.combine(value, other);
  }
  return {{}, before, value};
}

TeamScan scanTeam(const Scan &scan, const Expr &value, const Expr &team, const Expr &thread,
                  Symbols &symbols) {
  const int64_t threads = extentOf(thread), warps = threads / warpSize;
  const Scalar type = value->type.element;
  const ArrayId before = symbols.addTemporary(type, 1, Memory::Private),
                total = symbols.addTemporary(type, 1, Memory::Private);
  const TeamScan ofWarp = scanLanes(scan, value, thread, std::min(threads, warpSize));
  TeamScan result{{Store{before, 0, ofWarp.before}, Store{total, 0, ofWarp.total}},
                  symbols.load(before),
                  symbols.load(total)};
  if (warps <= 1)
    return result;
  const ArrayId totals = symbols.addTemporary(type, extentOf(team) * warps, Memory::Shared);
  append(result.code, when(less(thread % warpSize, 1),
                           {Store{totals, team * warps + thread / warpSize, result.total}}));
  result.code.emplace_back(barrier());
  const Expr ofOneWarp = symbols.load(totals, team * warps + thread % warps),
             ofEarlierWarp =
                 select(less(thread % warps, thread / warpSize), ofOneWarp, scan.identity);
  result.code.emplace_back(Store{
      before, 0, scan.combine(scanLanes(scan, ofEarlierWarp, thread, warps).total, result.before)});
  result.code.emplace_back(Store{total, 0, scanLanes(scan, ofOneWarp, thread, warps).total});
  return result;
}

} // namespace lowtune::ir
