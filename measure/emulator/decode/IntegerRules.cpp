// Integer arithmetic.
#include "measure/emulator/decode/Numbers.h"

#include <algorithm>
#include <limits>

namespace lowtune::emulator {
namespace {

template <typename T>
using Unsigned = std::make_unsigned_t<T>;

/// Twice as wide.
template <typename T>
using Wider =
    std::conditional_t<sizeof(T) == 4, std::conditional_t<std::is_signed_v<T>, S64, U64>,
                       std::conditional_t<std::is_signed_v<T>, __int128, unsigned __int128>>;

template <typename T>
T negated(T value) {
  return -static_cast<Unsigned<T>>(value);
}

/// With the carry flag in, out or both. A subtraction adds the complement, so its flag is set when
/// it does not borrow. nvcc's 128-bit division relies on that, when it follows subc with addc.
Slot addWithCarry(Decoder &decoder, Slot a, Slot b, bool subtracts, bool readsCarry) {
  const Slot carry = readsCarry ? decoder.carry() : decoder.constant<U32>(subtracts);
  const Slot addend = subtracts ? mapBits(decoder, std::bit_not<>(), b) : b;
  auto map = [&](auto function) {
    return a.isWide ? decoder.map<U64, U64, U32>(function, a, addend, carry)
                    : decoder.map<U32>(function, a, addend, carry);
  };
  const Slot sum = map([](auto x, auto y, U32 flag) { return x + y + flag; });
  if (decoder.take("cc"))
    decoder.copy(map([](auto x, auto y, U32 flag) { return flag != 0 ? x >= ~y : x > ~y; }),
                 decoder.carry());
  return sum;
}

Slot add(Decoder &decoder, Slot a, Slot b, bool subtracts = false) {
  const bool readsCarry = decoder.instruction().opcode.ends_with('c');
  if (readsCarry || decoder.instruction().has("cc"))
    return addWithCarry(decoder, a, b, subtracts, readsCarry);
  if (decoder.take("sat"))
    return decoder.map<S32>(
        [](S64 x, S64 y, S64 sign) {
          return static_cast<S32>(std::clamp<S64>(x + sign * y, INT32_MIN, INT32_MAX));
        },
        a, b, decoder.constant(subtracts ? -1 : 1));
  return subtracts ? mapBits(decoder, std::minus<>(), a, b) : mapBits(decoder, std::plus<>(), a, b);
}

/// Writes `compute(a, b)` of each element of operands 1 and 2.
template <typename Compute>
void decodePairs(Decoder &decoder, Type type, const Compute &compute) {
  std::vector<Slot> results(type.count);
  for (int half = 0; half < type.count; ++half)
    results[half] =
        compute(readInteger(decoder, 1, type, half), readInteger(decoder, 2, type, half));
  decoder.write(pack(decoder, results, type.bits));
}

template <bool Subtracts>
void decodeAdd(Decoder &decoder) {
  decodePairs(decoder, decoder.takeType(),
              [&](Slot a, Slot b) { return add(decoder, a, b, Subtracts); });
}

Slot multiply(Decoder &decoder, Type type) {
  enum : std::uint8_t { Low, High, Whole };
  const int part = decoder.requireOneOf({"lo", "hi", "wide"});
  const Slot a = readInteger(decoder, 1, type), b = readInteger(decoder, 2, type);
  if (part == Low || type.bits == 16) {
    const Slot product = mapBits(decoder, std::multiplies<>(), a, b);
    return part == High ? unpack(decoder, product, 16, 1) : product;
  }
  if (part == High)
    return mapIntegers(
        decoder, type, []<typename T>(T x, T y) -> T { return Wider<T>{x} * y >> 8 * sizeof(T); },
        a, b);
  if (type.isWide())
    decoder.lack();
  return type.isSigned() ? decoder.map<S32>([](S64 x, S64 y) { return x * y; }, a, b)
                         : decoder.map<U32>([](U64 x, U64 y) { return x * y; }, a, b);
}

Slot multiply24(Decoder &decoder, Type type) {
  const Type narrowed{type.kind, 24};
  const Slot a = readInteger(decoder, 1, narrowed), b = readInteger(decoder, 2, narrowed);
  return decoder.map<S32>([](S64 x, S64 y, S32 shift) { return static_cast<U32>(x * y >> shift); },
                          a, b, decoder.constant(16 * decoder.requireOneOf({"lo", "hi"})));
}

template <Slot (*Multiply)(Decoder &, Type)>
void decodeMultiply(Decoder &decoder) {
  decoder.write(Multiply(decoder, decoder.takeType()));
}

template <Slot (*Multiply)(Decoder &, Type)>
void decodeMultiplyAdd(Decoder &decoder) {
  const Slot product = Multiply(decoder, decoder.takeType());
  decoder.write(add(decoder, product, decoder.read(3, product.isWide ? b64 : b32)));
}

template <typename Function>
Rule unary(Function) {
  return [](Decoder &decoder) {
    const Type type = decoder.takeType();
    decoder.write(mapIntegers(decoder, type, Function(), readInteger(decoder, 1, type)));
  };
}

template <typename Function>
Rule binary(Function) {
  return [](Decoder &decoder) {
    const Type type = decoder.takeType();
    const bool rectifies = decoder.take("relu");
    decodePairs(decoder, type, [&](Slot a, Slot b) {
      const Slot result = mapIntegers(decoder, type, Function(), a, b);
      return rectifies ? decoder.map<S32>([](S32 x) { return std::max(x, 0); }, result) : result;
    });
  };
}

void decodeSad(Decoder &decoder) {
  const Type type = decoder.takeType();
  const Slot a = readInteger(decoder, 1, type), b = readInteger(decoder, 2, type);
  const Slot distance = mapIntegers(
      decoder, type,
      []<typename T>(T x, T y) { return Unsigned<T>(std::max(x, y)) - std::min(x, y); }, a, b);
  decoder.write(add(decoder, distance, decoder.read(3, type)));
}

/// vabsdiff2 and vabsdiff4, the only video instructions that nvcc still writes.
template <int Count>
void decodeDistances(Decoder &decoder) {
  decoder.takeType();
  const Type first{decoder.takeType().kind, 32 / Count};
  const Type second{decoder.takeType().kind, 32 / Count};
  std::array<Slot, Count> distances;
  for (int i = 0; i < Count; ++i)
    distances[i] =
        decoder.map<S32>([](S32 x, S32 y) { return std::abs(x - y); },
                         readInteger(decoder, 1, first, i), readInteger(decoder, 2, second, i));
  if (!decoder.take("add")) {
    decoder.write(pack(decoder, distances, first.bits));
    return;
  }
  Slot sum = decoder.read(3, b32);
  for (const Slot distance : distances)
    sum = add(decoder, sum, distance);
  decoder.write(sum);
}

/// dp4a, and dp2a, whose first operand has two elements of 16 bits.
template <int Count>
void decodeDot(Decoder &decoder) {
  const Type first{decoder.takeType().kind, 32 / Count}, second{decoder.takeType().kind, 8};
  const int skipped = Count == 2 ? 2 * decoder.requireOneOf({"lo", "hi"}) : 0;
  Slot sum = decoder.read(3, b32);
  for (int i = 0; i < Count; ++i) {
    const Slot a = readInteger(decoder, 1, first, i);
    const Slot b = readInteger(decoder, 2, second, skipped + i);
    sum = decoder.map<U32>([](U32 x, U32 y, U32 z) { return x * y + z; }, a, b, sum);
  }
  decoder.write(sum);
}

/// A GPU does not trap. PTX leaves the result of a division by zero open.
template <typename T>
T quotient(T a, T b) {
  if (b == 0)
    return -1;
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? negated(a) : a / b;
}

} // namespace

const Rules &integerRules() {
  static const Rules rules{
      {"add", decodeAdd<false>},
      {"addc", decodeAdd<false>},
      {"sub", decodeAdd<true>},
      {"subc", decodeAdd<true>},
      {"mul", decodeMultiply<multiply>},
      {"mad", decodeMultiplyAdd<multiply>},
      {"madc", decodeMultiplyAdd<multiply>},
      {"mul24", decodeMultiply<multiply24>},
      {"mad24", decodeMultiplyAdd<multiply24>},
      {"div", binary([](auto a, auto b) { return quotient(a, b); })},
      {"rem", binary([]<typename T>(T a, T b) { return a - Unsigned<T>(quotient(a, b)) * b; })},
      {"min", binary([](auto a, auto b) { return std::min(a, b); })},
      {"max", binary([](auto a, auto b) { return std::max(a, b); })},
      {"neg", unary([](auto a) { return negated(a); })},
      {"abs", unary([](auto a) { return std::max(a, negated(a)); })},
      {"sad", decodeSad},
      {"vabsdiff2", decodeDistances<2>},
      {"vabsdiff4", decodeDistances<4>},
      {"dp4a", decodeDot<4>},
      {"dp2a", decodeDot<2>},
  };
  return rules;
}

} // namespace lowtune::emulator
