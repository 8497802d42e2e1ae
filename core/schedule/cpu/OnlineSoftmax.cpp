#include "core/schedule/cpu/OnlineSoftmax.h"

#include "core/ir/Floats.h"
#include "core/schedule/Jam.h"

#include <limits>
#include <numbers>

namespace lowtune::ir {

OnlineSoftmax::OnlineSoftmax(const Attention &attention, int64_t lanes, Scratch place,
                             Symbols &symbols)
    : attention(attention), lanes(lanes), channels(roundUp(extentOf(attention.channel), lanes)),
      place(std::move(place)), symbols(symbols) {}

/// As in core/math/Polynomials.cpp, exp(x) is exp(r) * 2^n. The constant is 2^40, which lifts what
/// would be subnormal, so one shift makes the power of two. That is 0 from n = -167 down.
Expr OnlineSoftmax::power(const Expr &x) {
  const int lanes = x->type.lanes;
  auto multiplyAdd = [&](const Expr &a, double b, const Expr &c) {
    return addF(mulF(a, f32(b, lanes)), c);
  };
  constexpr double bias = 127 + 40, head = 355.0 / 512;
  const Expr clamped = greaterOf(f32(-bias * std::numbers::ln2, lanes), x);
  const Expr offset = f32(0x1.8p23 + bias, lanes);
  const Expr sum = multiplyAdd(clamped, std::numbers::log2e, offset), n = subF(sum, offset);
  const Expr r = multiplyAdd(n, head - std::numbers::ln2, multiplyAdd(n, -head, clamped));
  // A minimax fit, with a relative error of 9.2e-8.
  Expr rest = f32(0.00829029735, lanes);
  for (const double coefficient : {0.0418980233, 0.166676372, 0.499991477, 0.999999702, 1.0})
    rest = addF(mulF(rest, r), f32(coefficient, lanes));
  const Expr bits = binary(Opcode::ShLI, apply(Opcode::Bitcast, {Scalar::I32, lanes}, {sum}),
                           splat(constant(Scalar::I32, 23), lanes));
  return mulF(rest, apply(Opcode::Bitcast, x->type, {bits}));
}

Expr OnlineSoftmax::read(const Expr &at) const {
  return symbols.load(place.array, place.base + at, static_cast<int>(lanes));
}

Expr OnlineSoftmax::scaleFor(const Expr &higher) const {
  return apply(Opcode::Exp, higher->type, {subF(peak(), higher)});
}

Block OnlineSoftmax::forEachVector(int64_t elements,
                                   llvm::function_ref<Store(const Expr &)> body) const {
  return repeat(symbols, 0, elements / lanes,
                [&](const Expr &vector) { return Block{body(vector * lanes)}; });
}

Block OnlineSoftmax::reset() const {
  Block block =
      forEachVector(channels + lanes, [&](const Expr &at) { return write(at, f32(0, lanes)); });
  // From a finite start, a hidden key has the power exp(-inf), and not exp(-inf + inf).
  block.emplace_back(setPeak(f32(std::numeric_limits<float>::lowest(), lanes)));
  return block;
}

Block OnlineSoftmax::merge(const OnlineSoftmax &other) const {
  const Expr higher = greaterOf(peak(), other.peak());
  const ArrayId scales = symbols.addTemporary(Scalar::F32, 2 * lanes, Memory::Private);
  Block block{Store{scales, 0, scaleFor(higher)}, Store{scales, lanes, other.scaleFor(higher)},
              setPeak(higher)};
  append(block, forEachVector(channels + lanes, [&](const Expr &at) {
           return write(at, addF(mulF(read(at), symbols.load(scales, 0, lanes)),
                                 mulF(other.read(at), symbols.load(scales, lanes, lanes))));
         }));
  return block;
}

Block OnlineSoftmax::finish() const {
  // Zero times an infinity or a NaN is a NaN, and times anything else zero.
  const ArrayId probe = symbols.addTemporary(Scalar::F32, lanes, Memory::Private);
  const Expr probed = symbols.load(probe, 0, lanes);
  Block block{Store{probe, 0, f32(0, lanes)}};
  append(block, forEachVector(channels + lanes, [&](const Expr &at) {
           return Store{probe, 0, addF(probed, mulF(read(at), f32(0, lanes)))};
         }));

  Expr total = acrossLanes(sums(), addF);
  if (attention.guardsEmptyRows)
    total = select(compareF(FloatPredicate::Oeq, total, f32(0)), f32(1), total);
  const ArrayId inverse = symbols.addTemporary(Scalar::F32, 1, Memory::Private);
  const Expr &channel = attention.channel;
  Block each{Store{attention.result, 0,
                   mulF(symbols.load(place.array, place.base + channel), symbols.load(inverse))}};
  append(each, attention.after);
  Jam jam(symbols, TargetKind::Cpu, lanes,
          privatesOf(attention.after, symbols) | IdSet{attention.result});
  const int64_t count = extentOf(channel);
  Block quickly{Store{inverse, 0, binary(Opcode::DivF, f32(1), total)}};
  append(quickly,
         forEachBlock(symbols, {count, lanes, count}, 0, [&](const Expr &at, int64_t size) {
           return jam(each, {consecutive(channel, at * lanes, size)});
         }));
  append(block, when(compareF(FloatPredicate::Oeq, acrossLanes(probed, addF), f32(0)),
                     std::move(quickly), attention.plainly(symbols)));
  return block;
}

} // namespace lowtune::ir
