// Floating-point arithmetic. The approximate instructions give libm's more exact result.
#include "measure/emulator/decode/Numbers.h"

#include <cmath>

namespace lowtune::emulator {
namespace {

using Compute = Slot (*)(Decoder &decoder, std::span<const Slot> operands);

/// Halves are computed in f32, where rounding twice does no harm, bar a fused multiply-add.
void decodeFloat(Decoder &decoder, std::size_t arity, Compute compute) {
  if (decoder.operandCount() != arity + 1)
    decoder.lack();
  const Type whole = decoder.takeType(), type = whole.element();
  // In a mixed form such as fma.f32.f16, all operands but the last have the second type.
  const Type leading = decoder.takeTypeIfAny().value_or(whole);
  const Rounding rounding = takeRounding(decoder);
  const bool flushes = decoder.take("ftz");
  const Clamp clamp(decoder);
  decoder.ignore({"approx", "full"});
  std::vector<Slot> results;
  for (int half = 0; half < whole.count; ++half) {
    std::vector<Slot> operands;
    for (std::size_t i = 1; i <= arity; ++i) {
      const Type own = i < arity ? leading : whole;
      Slot value =
          widen(decoder, unpack(decoder, decoder.read(i, own), own.bits, half), own.element());
      value = flushes ? flush(decoder, value, type) : value;
      operands.push_back(type.bits == 16 && arity == 3 ? toDouble(decoder, value) : value);
    }
    Slot result = withRounding(decoder, rounding, [&] { return compute(decoder, operands); });
    result = clamp.apply(decoder, flushes ? flush(decoder, result, type) : result);
    results.push_back(narrow(decoder, result, type, rounding));
  }
  decoder.write(pack(decoder, results, type.bits));
}

/// A card's f32 arithmetic gives one and the same NaN, so `x += y` changes a guard zone's.
template <typename Function>
struct WithOneNan {
  auto operator()(auto... operands) const {
    const auto result = Function()(operands...);
    return sizeof result == 4 && std::isnan(result) ? std::bit_cast<float>(0x7fffffff) : result;
  }
};

template <typename Function>
Rule unary(Function) {
  return [](Decoder &decoder) {
    decodeFloat(decoder, 1, [](Decoder &decoder, std::span<const Slot> x) {
      return mapFloats(decoder, Function(), x[0]);
    });
  };
}

template <typename Function>
Slot fold(Decoder &decoder, std::span<const Slot> operands) {
  Slot result = operands[0];
  for (const Slot operand : operands.subspan(1))
    result = mapFloats(decoder, Function(), result, operand);
  return result;
}

template <typename Function>
Rule binary(Function) {
  return [](Decoder &decoder) { decodeFloat(decoder, 2, fold<Function>); };
}

/// Rounds to odd, after which a second rounding gives what a single one would.
double stickySum(double a, double b) {
  const double sum = a + b, partOfB = sum - a, error = (a - (sum - partOfB)) + (b - partOfB);
  if (!std::islessgreater(error, 0) || std::bit_cast<U64>(sum) % 2 == 1)
    return sum;
  return std::nextafter(sum, error * INFINITY);
}

/// A product of halves is exact in f64.
void decodeFma(Decoder &decoder) {
  decodeFloat(decoder, 3, [](Decoder &decoder, std::span<const Slot> x) {
    if (x[0].isWide && !decoder.instruction().has("f64"))
      return decoder.map<double>([](double a, double b, double c) { return stickySum(a * b, c); },
                                 x[0], x[1], x[2]);
    auto fma = [](auto a, auto b, auto c) { return std::fma(a, b, c); };
    return mapFloats(decoder, WithOneNan<decltype(fma)>(), x[0], x[1], x[2]);
  });
}

/// -0 is less than +0. A NaN is passed over, unless the instruction has .NaN.
template <bool IsMax>
void decodeExtreme(Decoder &decoder) {
  constexpr auto ordered = [](auto a, auto b) {
    return (a == b ? std::signbit(a) : a < b) == IsMax ? b : a;
  };
  using Ordered = decltype(ordered);
  constexpr auto propagating = [](auto a, auto b) {
    return std::isunordered(a, b) ? a + b : Ordered()(a, b);
  };
  constexpr auto passing = [](auto a, auto b) {
    return std::isnan(a) ? b : (std::isnan(b) ? a : Ordered()(a, b));
  };
  const std::size_t arity = decoder.operandCount() == 4 ? 3 : 2;
  decodeFloat(decoder, arity,
              decoder.take("NaN") ? fold<decltype(propagating)> : fold<decltype(passing)>);
}

void decodeTest(Decoder &decoder) {
  const Type type = decoder.takeType();
  constexpr U32 nan = 1 << FP_NAN, infinite = 1 << FP_INFINITE;
  constexpr std::array<U32, 6> classes{
      ~(nan | infinite), infinite, ~nan, nan, 1 << FP_NORMAL | 1 << FP_ZERO, 1 << FP_SUBNORMAL};
  const U32 wanted = classes[decoder.requireOneOf(
      {"finite", "infinite", "number", "notanumber", "normal", "subnormal"})];
  const Slot found =
      mapFloats(decoder, [](auto x) { return 1U << std::fpclassify(x); }, decoder.read(1, type));
  decoder.write(
      decoder.map<U32>([](U32 a, U32 b) { return (a & b) != 0; }, found, decoder.constant(wanted)));
}

} // namespace

const Rules &floatRules() {
  static const Rules rules{
      {"add", binary(WithOneNan<std::plus<>>())},
      {"sub", binary(WithOneNan<std::minus<>>())},
      {"mul", binary(WithOneNan<std::multiplies<>>())},
      {"div", binary(WithOneNan<std::divides<>>())},
      {"fma", decodeFma},
      {"mad", decodeFma},
      {"min", decodeExtreme<false>},
      {"max", decodeExtreme<true>},
      {"copysign", binary([](auto sign, auto size) { return std::copysign(size, sign); })},
      {"neg", unary(std::negate<>())},
      {"abs", unary([](auto x) { return std::fabs(x); })},
      {"rcp", unary([](auto x) { return 1 / x; })},
      {"sqrt", unary([](auto x) { return std::sqrt(x); })},
      {"rsqrt", unary([]<typename T>(T x) { return static_cast<T>(1 / std::sqrt(double{x})); })},
      {"ex2", unary([](auto x) { return std::exp2(x); })},
      {"lg2", unary([](auto x) { return std::log2(x); })},
      {"sin", unary([](auto x) { return std::sin(x); })},
      {"cos", unary([](auto x) { return std::cos(x); })},
      {"tanh", unary([](auto x) { return std::tanh(x); })},
      {"testp", decodeTest},
  };
  return rules;
}

} // namespace lowtune::emulator
