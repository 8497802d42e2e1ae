// The global memory of an emulated GPU.
#pragma once

#include "core/Scalar.h"

#include <map>
#include <span>
#include <string>

namespace lowtune::emulator {

using Address = std::uint64_t;

/// Each allocation has a window of a terabyte to itself, so that an overrun of one does not land in
/// the next. No host pointer lies in a window.
constexpr int windowBits = 40;
constexpr Address addressOfWindow(std::uint64_t window) {
  return (Address{1} << 62) + (window << windowBits);
}
/// The window whose start is nearest, so that an underrun is put down to the right allocation.
constexpr std::uint64_t windowOf(Address address) {
  return (address - addressOfWindow(0) + (Address{1} << (windowBits - 1))) >> windowBits;
}

/// The generic addresses of a block's shared memory, a thread's private memory, and the kernel's
/// parameters. Allocations follow.
constexpr std::uint64_t sharedWindow = 0, privateWindow = 1, parameterWindow = 2;

/// Undefined memory is filled with this: NaN as a float, -1 as an integer.
constexpr std::byte poison{0xff};

struct Allocation {
  std::span<std::byte> bytes;
  std::string name; ///< What a fault calls it: "buffer 2".
  bool isConstant = false;
};

class DeviceMemory {
public:
  /// Makes host memory reachable by kernels. It must stay where it is until it is released.
  Address map(Allocation allocation);
  /// Memory of the device's own, which starts as `fill`.
  Address allocate(std::size_t bytes, std::byte fill, std::string name, bool isConstant = false);
  /// False if no allocation starts there.
  bool release(Address address);

  /// The allocation in whose window the address lies; null if there is none.
  const Allocation *find(Address address) const;
  /// Throws std::out_of_range unless all the bytes lie in one allocation.
  std::span<std::byte> bytesAt(Address address, std::size_t bytes) const;

private:
  struct Entry {
    Allocation allocation;
    Bytes storage;
  };
  std::map<std::uint64_t, Entry> entries; ///< By window.
  std::uint64_t nextWindow = parameterWindow + 1;
};

} // namespace lowtune::emulator
