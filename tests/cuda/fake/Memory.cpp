#include "tests/cuda/fake/Memory.h"

#include "core/Error.h"
#include "tests/cuda/fake/Streams.h"

#include <cstring>

namespace lowtune::fake {
namespace {

struct Block {
  const Context *context;
  std::size_t bytes;
  Address onDevice;
  std::shared_ptr<void> pinned = nullptr; ///< Null for memory that the host cannot reach.
};

/// By the address that the caller has.
std::map<Address, Block> &blocks() {
  static auto *const all = new std::map<Address, Block>;
  return *all;
}

const std::pair<const Address, Block> *blockAround(Address address) {
  auto found = blocks().upper_bound(address);
  if (found == blocks().begin())
    return nullptr;
  --found;
  return address - found->first < found->second.bytes ? &*found : nullptr;
}

std::size_t freeBytes(const Context &context) {
  std::size_t bytes = memoryBytes;
  for (const auto &[address, block] : blocks())
    if (block.context->ordinal == context.ordinal)
      bytes -= block.bytes;
  return bytes;
}

/// What a fault calls the new allocation.
std::string admit(const Context &context, std::size_t bytes) {
  static int count = 0;
  checkUnsafeCall();
  require(bytes > 0);
  require(bytes <= freeBytes(context), error::OUT_OF_MEMORY);
  return concat("allocation ", ++count);
}

constexpr std::byte garbage{0x5a};

Result allocatePinned(const char *symbol, void **pointer, std::size_t bytes) {
  return inContext(symbol, [&](Context &context) {
    constexpr std::size_t page = 4096;
    const std::string name = admit(context, bytes);
    const std::shared_ptr<void> host(std::aligned_alloc(page, (bytes + page - 1) / page * page),
                                     std::free);
    require(host != nullptr, error::OUT_OF_MEMORY);
    const std::span contents(static_cast<std::byte *>(host.get()), bytes);
    std::ranges::fill(contents, garbage);
    *pointer = host.get();
    blocks()[reinterpret_cast<Address>(host.get())] = {&context, bytes,
                                                       deviceMemory().map({contents, name}), host};
  });
}

Result release(const char *symbol, Address address) {
  return inContext(symbol, [&](Context &context) {
    checkUnsafeCall();
    if (address == 0)
      return;
    finishWork();
    deviceMemory().release(blocks().at(address).onDevice);
    blocks().erase(address);
    context.synchronize();
  });
}

/// Managed memory passes for pinned memory. An unknown address has null values.
void describePointer(void *value, int attribute, Address address) {
  enum : std::uint8_t { OfContext = 1, MemoryType, DevicePointer, IsManaged = 8, DeviceOrdinal };
  constexpr unsigned onHost = 1, onDevice = 2;
  const auto *found = blockAround(address);
  const Block *block = found ? &found->second : nullptr;
  if (attribute == OfContext)
    *static_cast<const Context **>(value) = block ? block->context : nullptr;
  else if (attribute == MemoryType)
    *static_cast<unsigned *>(value) = !block ? 0 : block->pinned ? onHost : onDevice;
  else if (attribute == DevicePointer)
    *static_cast<Address *>(value) = block ? mapped(address) : 0;
  else if (attribute == IsManaged)
    *static_cast<unsigned *>(value) = 0;
  else if (attribute == DeviceOrdinal)
    *static_cast<int *>(value) = block ? block->context->ordinal : 0;
  else
    throw Result(error::NOT_SUPPORTED);
}

} // namespace

emulator::DeviceMemory &deviceMemory() {
  static auto *const memory = new emulator::DeviceMemory;
  return *memory;
}

std::span<std::byte> FakeGpu::bytesAt(Address address, std::size_t bytes) {
  finishWork();
  return deviceMemory().bytesAt(mapped(address), bytes);
}

std::size_t liveAllocations() { return blocks().size(); }

Address mapped(Address address) {
  const auto *found = blockAround(address);
  return found ? found->second.onDevice + (address - found->first) : address;
}

bool isOnAnotherGpu(Address address, const Context &context) {
  const auto *found = blockAround(address);
  return found && !found->second.pinned && found->second.context->ordinal != context.ordinal;
}

void freeMemoryOf(const Context &context) {
  std::erase_if(blocks(), [&](const auto &entry) {
    return entry.second.context == &context && deviceMemory().release(entry.second.onDevice);
  });
}

extern "C" {

Result cuMemAlloc_v2(Address *address, std::size_t bytes) {
  return inContext(__func__, [&](Context &context) {
    *address = deviceMemory().allocate(bytes, garbage, admit(context, bytes));
    blocks()[*address] = {&context, bytes, *address};
  });
}

Result cuMemAllocHost_v2(void **pointer, std::size_t bytes) {
  return allocatePinned(__func__, pointer, bytes);
}

Result cuMemHostAlloc(void **pointer, std::size_t bytes, unsigned) {
  return allocatePinned(__func__, pointer, bytes);
}

Result cuMemAllocManaged(Address *address, std::size_t bytes, unsigned) {
  void *pointer = nullptr;
  const Result result = allocatePinned(__func__, &pointer, bytes);
  *address = reinterpret_cast<Address>(pointer);
  return result;
}

Result cuMemHostGetDevicePointer_v2(Address *address, void *pointer, unsigned) {
  return inContext(__func__, [&](Context &) {
    *address = mapped(reinterpret_cast<Address>(pointer));
    require(*address != reinterpret_cast<Address>(pointer));
  });
}

Result cuMemFree_v2(Address address) { return release(__func__, address); }
Result cuMemFreeHost(void *pointer) {
  return release(__func__, reinterpret_cast<Address>(pointer));
}

Result cuMemGetInfo_v2(std::size_t *free, std::size_t *total) {
  return inContext(__func__, [&](Context &context) {
    *free = freeBytes(context);
    *total = memoryBytes;
  });
}

Result cuPointerGetAttribute(void *value, int attribute, Address address) {
  return attempt(__func__, [&] {
    require(blockAround(address));
    describePointer(value, attribute, address);
  });
}

Result cuPointerGetAttributes(unsigned count, int *attributes, void **values, Address address) {
  return attempt(__func__, [&] {
    for (unsigned i = 0; i < count; ++i)
      describePointer(values[i], attributes[i], address);
  });
}

} // extern "C"
} // namespace lowtune::fake
