// Comparisons and selection.
#include "measure/emulator/decode/Numbers.h"

namespace lowtune::emulator {
namespace {

/// A comparison is the set of outcomes for which it holds.
constexpr U32 less = 1, equal = 2, greater = 4, unordered = 8;

U32 takeComparison(Decoder &decoder) {
  constexpr std::array<U32, 6> ordered{equal,        less | greater, less,
                                       less | equal, greater,        greater | equal};
  if (const auto index = decoder.takeOneOf({"eq", "ne", "lt", "le", "gt", "ge"}))
    return ordered[*index];
  if (const auto index = decoder.takeOneOf({"lo", "ls", "hi", "hs"}))
    return ordered[2 + *index];
  if (const auto index = decoder.takeOneOf({"equ", "neu", "ltu", "leu", "gtu", "geu"}))
    return ordered[*index] | unordered;
  return decoder.requireOneOf({"nan", "num"}) == 0 ? unordered : less | equal | greater;
}

Slot compareAs(Decoder &decoder, Type type, Slot a, Slot b, U32 comparison) {
  auto holds = [](auto x, auto y, U32 outcomes) {
    const U32 outcome = (x < y ? less : 0) | (x == y ? equal : 0) | (x > y ? greater : 0);
    return (outcomes & (outcome == 0 ? unordered : outcome)) != 0;
  };
  auto map = [&]<typename T>(T) {
    return decoder.map<T, T, U32>(holds, a, b, decoder.constant(comparison));
  };
  if (type.isFloat())
    return type.isWide() ? map(double{}) : map(float{});
  if (type.isSigned())
    return type.isWide() ? map(S64{}) : map(S32{});
  return type.isWide() ? map(U64{}) : map(U32{});
}

/// One predicate for each element of operands 1 and 2.
std::vector<Slot> compare(Decoder &decoder, Type type) {
  const U32 comparison = takeComparison(decoder);
  const bool flushes = decoder.take("ftz");
  auto read = [&](std::size_t operand, int half) {
    if (!type.isFloat())
      return readInteger(decoder, operand, type);
    const Slot value =
        widen(decoder, unpack(decoder, decoder.read(operand, type), type.bits, half), type);
    return flushes ? flush(decoder, value, type) : value;
  };
  std::vector<Slot> results(type.count);
  for (int half = 0; half < type.count; ++half)
    results[half] = compareAs(decoder, type, read(1, half), read(2, half), comparison);
  return results;
}

/// Joins each result with operand 3, if the instruction says how.
void combine(Decoder &decoder, std::vector<Slot> &results) {
  const std::optional<int> how = decoder.takeOneOf({"and", "or", "xor"});
  if (!how)
    return;
  const Slot other = decoder.read(3, predicate);
  for (Slot &result : results)
    if (*how == 0)
      result = decoder.map<U32>(std::bit_and<>(), result, other);
    else
      result = *how == 1 ? decoder.map<U32>(std::bit_or<>(), result, other)
                         : decoder.map<U32>(std::bit_xor<>(), result, other);
}

Slot select(Decoder &decoder, Slot condition, Slot a, Slot b) {
  auto pick = [](U32 holds, auto x, auto y) { return holds != 0 ? x : y; };
  return a.isWide ? decoder.map<U32, U64>(pick, condition, a, b)
                  : decoder.map<U32>(pick, condition, a, b);
}

void decodeSetPredicate(Decoder &decoder) {
  const std::span<const Operand> destinations = decoder.elements(0);
  std::vector<Slot> results = compare(decoder, decoder.takeType());
  if (results.size() < destinations.size())
    results.push_back(decoder.map<U32>(std::logical_not<>(), results[0]));
  if (results.size() != destinations.size())
    decoder.lack();
  combine(decoder, results);
  for (std::size_t i = 0; i < results.size(); ++i)
    decoder.write(destinations[i], results[i]);
}

void decodeSet(Decoder &decoder) {
  const Type to = decoder.takeType(), from = decoder.takeType();
  std::vector<Slot> results = compare(decoder, from);
  combine(decoder, results);
  const Slot yes =
      to.isFloat() ? narrow(decoder, decoder.constant(1.0F), to) : decoder.constant(-1);
  for (Slot &result : results)
    result = select(decoder, result, yes, decoder.constant(0));
  decoder.write(pack(decoder, results, 16));
}

void decodeSelect(Decoder &decoder) {
  const Type type = decoder.takeType();
  decoder.write(
      select(decoder, decoder.read(3, predicate), decoder.read(1, type), decoder.read(2, type)));
}

void decodeSelectBySign(Decoder &decoder) {
  const Type type = decoder.takeType(), tested = decoder.takeType();
  const Slot holds =
      compareAs(decoder, tested, decoder.read(3, tested), decoder.constant(0), greater | equal);
  decoder.write(select(decoder, holds, decoder.read(1, type), decoder.read(2, type)));
}

} // namespace

const Rules &compareRules() {
  static const Rules rules{{"setp", decodeSetPredicate},
                           {"set", decodeSet},
                           {"selp", decodeSelect},
                           {"slct", decodeSelectBySign}};
  return rules;
}

} // namespace lowtune::emulator
