#include "measure/emulator/DeviceMemory.h"

#include <stdexcept>

namespace lowtune::emulator {

Address DeviceMemory::map(Allocation allocation) {
  entries[nextWindow].allocation = std::move(allocation);
  return addressOfWindow(nextWindow++);
}

Address DeviceMemory::allocate(std::size_t bytes, std::byte fill, std::string name,
                               bool isConstant) {
  Bytes storage(bytes, fill);
  const Address address = map({storage, std::move(name), isConstant});
  entries[windowOf(address)].storage = std::move(storage);
  return address;
}

bool DeviceMemory::release(Address address) {
  return address == addressOfWindow(windowOf(address)) && entries.erase(windowOf(address)) > 0;
}

const Allocation *DeviceMemory::find(Address address) const {
  const auto found = entries.find(windowOf(address));
  return found == entries.end() ? nullptr : &found->second.allocation;
}

std::span<std::byte> DeviceMemory::bytesAt(Address address, std::size_t bytes) const {
  const Allocation *allocation = find(address);
  const std::uint64_t offset = address - addressOfWindow(windowOf(address));
  if (!allocation || offset > allocation->bytes.size() || bytes > allocation->bytes.size() - offset)
    throw std::out_of_range("not device memory");
  return allocation->bytes.subspan(offset, bytes);
}

} // namespace lowtune::emulator
