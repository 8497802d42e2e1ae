// Atomics and fences.
#include "measure/emulator/decode/Numbers.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {
namespace {

/// The new value in memory, from the old one and the operands. Integers come extended.
using Update = U64 (*)(U64 old, U64 b, U64 c);

template <Type::Kind Kind>
U64 addHalves(U64 old, U64 b, U64) {
  auto sum = [&](int shift) {
    return halfOfFloat(floatOfHalf(old >> shift, Kind) + floatOfHalf(b >> shift, Kind), Kind)
           << shift;
  };
  return sum(0) | sum(16);
}

Update additionOf(Type type) {
  if (!type.isFloat())
    return [](U64 old, U64 b, U64) { return old + b; };
  if (type.bits == 16)
    return type.kind == Type::Kind::BFloat ? addHalves<Type::Kind::BFloat>
                                           : addHalves<Type::Kind::Float>;
  if (type.isWide())
    return [](U64 old, U64 b, U64) {
      return std::bit_cast<U64>(std::bit_cast<double>(old) + std::bit_cast<double>(b));
    };
  return [](U64 old, U64 b, U64) -> U64 {
    return std::bit_cast<U32>(std::bit_cast<float>(static_cast<U32>(old)) +
                              std::bit_cast<float>(static_cast<U32>(b)));
  };
}

template <typename T>
Update extremeOf(bool isMax) {
  if (isMax)
    return [](U64 old, U64 b, U64) -> U64 { return std::max<T>(old, b); };
  return [](U64 old, U64 b, U64) -> U64 { return std::min<T>(old, b); };
}

Update takeUpdate(Decoder &decoder, Type type) {
  if (decoder.take("add"))
    return additionOf(type);
  if (type.isFloat())
    decoder.lack();
  if (const std::optional<int> isMax = decoder.takeOneOf({"min", "max"})) {
    if (!type.isSigned())
      return extremeOf<U64>(*isMax);
    return type.isWide() ? extremeOf<S64>(*isMax) : extremeOf<S32>(*isMax);
  }
  constexpr std::array<Update, 7> updates{
      [](U64 old, U64 b, U64) { return old & b; },
      [](U64 old, U64 b, U64) { return old | b; },
      [](U64 old, U64 b, U64) { return old ^ b; },
      [](U64, U64 b, U64) { return b; },
      [](U64 old, U64 b, U64 c) { return old == b ? c : old; },
      [](U64 old, U64 b, U64) { return old >= b ? 0 : old + 1; },
      [](U64 old, U64 b, U64) { return old == 0 || old > b ? b : old - 1; }};
  return updates[decoder.requireOneOf({"and", "or", "xor", "exch", "cas", "inc", "dec"})];
}

/// atom gives the old value, and red does not.
template <bool GivesOld>
void decodeAtomic(Decoder &decoder) {
  takeOrdering(decoder);
  decoder.ignore({"noftz", "L2::*"});
  const Type type = decoder.takeType();
  const Update update = takeUpdate(decoder, type);
  const std::size_t address = GivesOld ? 1 : 0, bytes = type.bytes();
  const Pointer pointer = decoder.readPointer(address, decoder.takeSpace());
  const Slot b = decoder.read(address + 1, type), old = decoder.temporary(type.isWide());
  const Slot c = decoder.instruction().has("cas") ? decoder.read(address + 2, type) : b;
  const Access access = decoder.makeAccess(AccessKind::AtomicUpdate, pointer, bytes);
  decoder.emit([=](Warp &warp, Mask lanes) {
    Lanes<std::byte *> places;
    warp.locate(access, lanes, pointer.generic(warp, lanes), places);
    for (const int lane : LanesOf{lanes}) {
      auto in = [&](Slot slot) -> void * {
        return slot.isWide ? static_cast<void *>(&warp.at<U64>(slot)[lane])
                           : &warp.at<U32>(slot)[lane];
      };
      auto valueAt = [&](const void *place) {
        U64 value = 0;
        std::memcpy(&value, place, bytes);
        return value;
      };
      const U64 updated = update(valueAt(places[lane]), valueAt(in(b)), valueAt(in(c)));
      std::memcpy(in(old), places[lane], bytes);
      std::memcpy(places[lane], &updated, bytes);
    }
  });
  if (GivesOld) {
    decoder.write(old);
    poll(decoder);
  }
}

void emitFence(Decoder &decoder) {
  decoder.kernel.code.hasFences = true;
  decoder.emit([](Warp &warp, Mask lanes) {
    for (const int lane : LanesOf{lanes})
      warp.machine.memory.fence(warp.firstThread + lane);
  });
}

void decodeFence(Decoder &decoder) {
  decoder.ignore({"sc", "acq_rel", "acquire", "release", "cta", "gl", "gpu", "sys"});
  emitFence(decoder);
}

} // namespace

bool takeOrdering(Decoder &decoder) {
  decoder.ignore({"weak", "cta", "gpu", "sys"});
  if (!decoder.takeOneOf({"release", "acq_rel"}))
    return decoder.takeOneOf({"volatile", "relaxed", "acquire"}).has_value();
  emitFence(decoder);
  return true;
}

void poll(Decoder &decoder) {
  if (decoder.block().loop || !decoder.function.isKernel)
    decoder.emit([](Warp &warp, Mask lanes) { warp.poll(lanes); });
}

const Rules &atomicRules() {
  static const Rules rules{{"atom", decodeAtomic<true>},
                           {"red", decodeAtomic<false>},
                           {"fence", decodeFence},
                           {"membar", decodeFence}};
  return rules;
}

} // namespace lowtune::emulator
