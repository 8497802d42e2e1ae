// The functions that the driver gives kernels: printf, assert, malloc and free.
#include "core/Error.h"
#include "measure/emulator/decode/Decoder.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace lowtune::emulator {
namespace {

/// One thread's view of a call.
struct Caller {
  Warp &warp;
  int lane;

  std::byte *at(ParameterPlace place) const {
    return &warp.machine.memory.privateMemory(warp.firstThread +
                                              lane)[warp.frameOffset() + place.offset];
  }
  U64 argument(ParameterPlace place) const {
    U64 value = 0;
    std::memcpy(&value, at(place), std::min(place.bytes, sizeof value));
    return value;
  }
  std::string_view bytesFrom(Address address) const {
    const auto bytes = warp.machine.memory.bytesFrom(warp.firstThread + lane, address);
    return {reinterpret_cast<const char *>(bytes.data()), bytes.size()};
  }
  std::string textAt(Address address) const {
    const std::string_view bytes = bytesFrom(address);
    return std::string(bytes.substr(0, bytes.find('\0')));
  }
  /// The next of the values that are packed at `address`, each aligned to its size.
  template <typename T>
  T next(Address &address) const {
    T value{};
    address = (address + sizeof(T) - 1) & -sizeof(T);
    bytesFrom(address).copy(reinterpret_cast<char *>(&value), sizeof value);
    address += sizeof value;
    return value;
  }
};

void printOne(const Caller &caller, const std::string &conversion, Address &values) {
  const char letter = conversion.back();
  auto isOneOf = [&](std::string_view letters) { return letters.find(letter) != letters.npos; };
  if (letter == '%')
    std::putchar('%');
  else if (letter == 's')
    std::printf(conversion.c_str(), caller.textAt(caller.next<Address>(values)).c_str());
  else if (isOneOf("aAeEfFgG"))
    std::printf(conversion.c_str(), caller.next<double>(values));
  else if (!isOneOf("cdiouxXp"))
    std::fputs(conversion.c_str(), stdout);
  else if (conversion.find_first_of("lzp") != std::string::npos)
    std::printf(conversion.c_str(), caller.next<U64>(values));
  else
    std::printf(conversion.c_str(), caller.next<U32>(values));
}

/// Returns the number of conversions.
U32 print(const Caller &caller, const std::string &format, Address values) {
  U32 count = 0;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const std::size_t end = format.find_first_not_of("0123456789.+-# hlz", at + 1);
    if (format[at] != '%' || end == std::string::npos) {
      std::putchar(format[at]);
      continue;
    }
    printOne(caller, format.substr(at, end + 1 - at), values);
    count += format[end] != '%';
    at = end;
  }
  std::fflush(stdout);
  return count;
}

} // namespace

bool callBuiltin(Decoder &decoder, std::string_view name, std::span<const ParameterPlace> arguments,
                 std::span<const ParameterPlace> results) {
  const std::vector in(arguments.begin(), arguments.end()), out(results.begin(), results.end());
  if (name == "vprintf" && in.size() == 2) {
    decoder.emit([=](Warp &warp, Mask lanes) {
      for (const int lane : LanesOf{lanes}) {
        const Caller caller{warp, lane};
        const U32 count =
            print(caller, caller.textAt(caller.argument(in[0])), caller.argument(in[1]));
        for (const ParameterPlace &result : out)
          std::memcpy(caller.at(result), &count, std::min(result.bytes, sizeof count));
      }
    });
    return true;
  }
  if (name == "__assertfail" && in.size() >= 3) {
    decoder.emit([=](Warp &warp, Mask lanes) {
      const Caller caller{warp, firstLane(lanes)};
      warp.fail(caller.lane, concat("trap: the assertion `", caller.textAt(caller.argument(in[0])),
                                    "` failed at ", caller.textAt(caller.argument(in[1])), ":",
                                    caller.argument(in[2])));
    });
    return true;
  }
  if (name == "malloc" && in.size() == 1 && out.size() == 1 && out[0].bytes == sizeof(Address)) {
    decoder.emit([=](Warp &warp, Mask lanes) {
      for (const int lane : LanesOf{lanes}) {
        const Caller caller{warp, lane};
        const Address address =
            warp.machine.memory.allocate(warp.firstThread + lane, caller.argument(in[0]));
        std::memcpy(caller.at(out[0]), &address, sizeof address);
      }
    });
    return true;
  }
  if (name == "free" && in.size() == 1) {
    decoder.emit([=](Warp &warp, Mask lanes) {
      for (const int lane : LanesOf{lanes})
        warp.machine.memory.release(warp.firstThread + lane, Caller{warp, lane}.argument(in[0]));
    });
    return true;
  }
  return false;
}

} // namespace lowtune::emulator
