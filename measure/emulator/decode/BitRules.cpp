// Logic, shifts and bit fields.
#include "measure/emulator/decode/Numbers.h"

#include <algorithm>

namespace lowtune::emulator {
namespace {

template <typename T>
constexpr U32 widthOf = 8 * sizeof(T);

template <typename T>
T shiftedLeft(T value, U32 by) {
  return by >= widthOf<T> ? 0 : value << by;
}

template <typename T>
T shiftedRight(T value, U32 by) {
  if (std::is_signed_v<T>)
    return value >> std::min(by, widthOf<T> - 1);
  return by >= widthOf<T> ? 0 : value >> by;
}

/// The first operand has the type, and the others are counts.
template <typename Function, typename... Slots>
Slot mapWithCounts(Decoder &decoder, Type type, Function function, Slots... operands) {
  if (type.isWide())
    return type.isSigned() ? decoder.map<S64, U32>(function, operands...)
                           : decoder.map<U64, U32>(function, operands...);
  return type.isSigned() ? decoder.map<S32, U32>(function, operands...)
                         : decoder.map<U32>(function, operands...);
}

template <typename Function>
Rule unary(Function) {
  return [](Decoder &decoder) {
    decoder.write(mapBits(decoder, Function(), readInteger(decoder, 1, decoder.takeType())));
  };
}

template <typename Function>
Rule binary(Function) {
  return [](Decoder &decoder) {
    const Type type = decoder.takeType();
    decoder.write(mapBits(decoder, Function(), decoder.read(1, type), decoder.read(2, type)));
  };
}

template <typename Function>
Rule shift(Function) {
  return [](Decoder &decoder) {
    const Type type = decoder.takeType();
    decoder.write(mapWithCounts(decoder, type, Function(), readInteger(decoder, 1, type),
                                decoder.read(2, b32)));
  };
}

void decodeNot(Decoder &decoder) {
  const Type type = decoder.takeType();
  const Slot value = decoder.read(1, type);
  decoder.write(type.kind == Type::Kind::Predicate ? decoder.map<U32>(std::logical_not<>(), value)
                                                   : mapBits(decoder, std::bit_not<>(), value));
}

/// A count of bits, which .clamp holds at 32 and .wrap takes modulo 32.
Slot readCount(Decoder &decoder, std::size_t operand, bool wraps) {
  const Slot count = decoder.read(operand, b32);
  return wraps ? decoder.map<U32>([](U32 n) { return n % 32; }, count)
               : decoder.map<U32>([](U32 n) { return std::min(n, 32U); }, count);
}

void decodeFunnelShift(Decoder &decoder) {
  decoder.take("b32");
  Slot count = readCount(decoder, 3, decoder.requireOneOf({"clamp", "wrap"}) == 1);
  if (decoder.requireOneOf({"r", "l"}) == 1)
    count = decoder.map<U32>([](U32 n) { return 32 - n; }, count);
  decoder.write(decoder.map<U32>(
      [](U32 low, U64 high, U32 n) { return static_cast<U32>(shiftedRight(high << 32 | low, n)); },
      decoder.read(1, b32), decoder.read(2, b32), count));
}

void decodeMask(Decoder &decoder) {
  decoder.take("b32");
  const bool wraps = decoder.requireOneOf({"clamp", "wrap"}) == 1;
  const Slot start = readCount(decoder, 1, wraps), length = readCount(decoder, 2, wraps);
  decoder.write(decoder.map<U32>(
      [](U32 first, U32 n) { return shiftedLeft(~shiftedLeft(~0U, n), first); }, start, length));
}

void decodeExtend(Decoder &decoder) {
  const Type type = decoder.takeType();
  const Slot length = readCount(decoder, 2, decoder.requireOneOf({"clamp", "wrap"}) == 1);
  auto keep = [](auto value, U32 n) { return shiftedRight(shiftedLeft(value, 32 - n), 32 - n); };
  decoder.write(mapWithCounts(decoder, type, keep, decoder.read(1, type), length));
}

void decodeExtract(Decoder &decoder) {
  const Type type = decoder.takeType();
  auto extract = []<typename T>(T value, U32 start, U32 length) {
    const U32 above = widthOf<T> - std::min(length & 0xff, widthOf<T>);
    return shiftedRight(shiftedLeft(shiftedRight(value, start & 0xff), above), above);
  };
  decoder.write(mapWithCounts(decoder, type, extract, decoder.read(1, type), decoder.read(2, b32),
                              decoder.read(3, b32)));
}

void decodeInsert(Decoder &decoder) {
  const Type type = decoder.takeType();
  auto insert = []<typename T>(T field, T into, U32 start, U32 length) {
    const T mask = shiftedLeft<T>(~shiftedLeft(~T{0}, length & 0xff), start & 0xff);
    return (into & ~mask) | (shiftedLeft(field, start & 0xff) & mask);
  };
  const Slot field = decoder.read(1, type), into = decoder.read(2, type);
  const Slot start = decoder.read(3, b32), length = decoder.read(4, b32);
  decoder.write(type.isWide() ? decoder.map<U64, U64, U32>(insert, field, into, start, length)
                              : decoder.map<U32>(insert, field, into, start, length));
}

void decodeFindHighest(Decoder &decoder) {
  const Type type = decoder.takeType();
  auto find = []<typename T>(T value, U32 givesShift) -> U32 {
    const std::make_unsigned_t<T> bits = std::cmp_less(value, 0) ? ~value : value;
    if (bits == 0)
      return ~0U;
    return givesShift ? std::countl_zero(bits) : std::bit_width(bits) - 1;
  };
  decoder.write(mapWithCounts(decoder, type, find, decoder.read(1, type),
                              decoder.constant<U32>(decoder.take("shiftamt"))));
}

/// Each nibble of the selector picks one of eight bytes, or that byte's sign.
U32 permuted(U32 low, U32 high, U32 selector) {
  U32 result = 0;
  for (int i = 0; i < 4; ++i, selector >>= 4) {
    const U32 byte = (selector & 4 ? high : low) >> 8 * (selector & 3) & 0xff;
    result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

U32 lookedUp(U32 a, U32 b, U32 c, U32 table) {
  U32 result = 0;
  for (int row = 0; row < 8; ++row)
    if (table >> row & 1)
      result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

/// The place of the nth set bit from `start`, upward or downward.
U32 nthSetBit(U32 mask, U32 start, U32 n) {
  S32 left = n;
  if (left == 0)
    return shiftedRight(mask, start) & 1 ? start : ~0U;
  const S32 step = left > 0 ? 1 : -1;
  for (U32 place = start; place < 32; place += step) {
    left -= mask >> place & 1 ? step : 0;
    if (left == 0)
      return place;
  }
  return ~0U;
}

/// For an instruction whose operands are all words.
template <auto Function, std::size_t... Operand>
void decodeWords(Decoder &decoder) {
  decoder.take("b32");
  decoder.write(decoder.map<U32>([](auto... words) { return Function(words...); },
                                 decoder.read(Operand, b32)...));
}

template <typename T>
T reversed(T value) {
  if constexpr (sizeof(T) == 8)
    return __builtin_bitreverse64(value);
  else
    return __builtin_bitreverse32(value);
}

} // namespace

const Rules &bitRules() {
  static const Rules rules{
      {"and", binary(std::bit_and<>())},
      {"or", binary(std::bit_or<>())},
      {"xor", binary(std::bit_xor<>())},
      {"not", decodeNot},
      {"cnot", unary([]<typename T>(T a) -> T { return a == 0; })},
      {"lop3", decodeWords<lookedUp, 1, 2, 3, 4>},
      {"shl", shift([](auto a, U32 by) { return shiftedLeft(a, by); })},
      {"shr", shift([](auto a, U32 by) { return shiftedRight(a, by); })},
      {"shf", decodeFunnelShift},
      {"popc", unary([](auto a) { return std::popcount(a); })},
      {"clz", unary([](auto a) { return std::countl_zero(a); })},
      {"brev", unary([](auto a) { return reversed(a); })},
      {"bfind", decodeFindHighest},
      {"fns", decodeWords<nthSetBit, 1, 2, 3>},
      {"bfe", decodeExtract},
      {"szext", decodeExtend},
      {"bfi", decodeInsert},
      {"bmsk", decodeMask},
      {"prmt", decodeWords<permuted, 1, 2, 3>},
  };
  return rules;
}

} // namespace lowtune::emulator
