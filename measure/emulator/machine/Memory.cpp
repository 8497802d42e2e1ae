#include "measure/emulator/machine/Memory.h"

#include "core/Error.h"

#include <algorithm>
#include <cstring>

namespace lowtune::emulator {
namespace {

constexpr std::uint64_t callStackBytes = 16 << 10;
constexpr std::uint64_t heapWindow = 1 << 22; ///< Far past those of buffers.

/// ptxas puts shared variables one after another, in an order of its own. So one is better aligned
/// than it is declared if the sizes of all the others allow.
std::uint64_t alignmentOf(const SharedVariable &variable, std::span<const SharedVariable> all) {
  std::uint64_t sizes = 16;
  for (const SharedVariable &other : all)
    sizes |= &other == &variable ? 0 : other.bytes;
  return std::max(variable.alignment, sizes & -sizes);
}

bool liesIn(const Region &region, Space space) {
  return space == Space::Generic || space == region.space ||
         (space == Space::Constant && region.space == Space::Global) ||
         (space == Space::Global && region.space == Space::Constant);
}

} // namespace

std::uint64_t privateBytesOf(const KernelCode &code) {
  return code.entry->privateBytes +
         (code.functions.size() > 1 || code.hasAllocas ? callStackBytes : 0);
}

Memory::Memory(const KernelLaunch &launch, DeviceMemory &device, Clock &clock, bool checksShared)
    : device(device), clock(clock), handovers(clock), hasFences(launch.code.hasFences),
      hasOneThread(launch.shape.grid.count() * launch.shape.block.count() == 1),
      lastRegions(launch.code.accessSites, &nowhere) {
  addShared(launch, checksShared);
  Region &own = windows[privateWindow] =
      ownedRegion(Space::Local, addressOfWindow(privateWindow), privateBytesOf(launch.code),
                  "private memory", launch.shape.block.count());
  own.threadStride = own.bytes;
  windows[parameterWindow] = {.start = addressOfWindow(parameterWindow),
                              .data = const_cast<std::byte *>(launch.parameters.data()),
                              .bytes = launch.parameters.size(),
                              .space = Space::Parameter,
                              .name = "the parameters"};
  if (!launch.code.writtenPointers)
    return;
  writtenWindows.emplace();
  for (const std::size_t offset : *launch.code.writtenPointers)
    if (Address pointer = 0; offset + sizeof pointer <= launch.parameters.size()) {
      std::memcpy(&pointer, &launch.parameters[offset], sizeof pointer);
      writtenWindows->insert(windowOf(pointer));
    }
}

Region Memory::ownedRegion(Space space, Address start, std::uint64_t bytes, std::string name,
                           std::size_t copies) {
  return {.start = start,
          .data = storage.emplace_back(bytes * copies).data(),
          .bytes = bytes,
          .space = space,
          .isWritable = true,
          .name = std::move(name)};
}

void Memory::addShared(const KernelLaunch &launch, bool checksShared) {
  for (const SharedVariable &variable : launch.code.shared) {
    Region &region = shared.emplace_back(ownedRegion(
        Space::Shared, addressOfWindow(sharedWindow) + ((shared.size() + 1) << sharedBits),
        variable.isDynamic ? launch.shape.dynamicSharedBytes : variable.bytes,
        "shared " + variable.name));
    region.alignment = alignmentOf(variable, launch.code.shared);
    if (checksShared)
      watch(region);
  }
}

void Memory::watch(Region &region) {
  if ((hasOneThread && region.space != Space::Shared) || windowOf(region.start) == heapWindow)
    return;
  region.history = std::make_unique<History>(region.name, region.bytes,
                                             region.space == Space::Shared, clock, handovers);
}

void Memory::startBlock() { handovers.startBlock(); }

void Memory::fence(int thread) {
  clock.switchTo(thread);
  handovers.fence();
}

Address Memory::allocate(int thread, std::uint64_t bytes) {
  clock.switchTo(thread);
  const std::optional<std::uint64_t> offset = heap.allocate(bytes);
  if (!offset)
    throw Fault(concat("out of memory: a malloc of ", bytes, " bytes does not fit in the heap of ",
                       Heap::capacity));
  Region &region = windows[heapWindow];
  if (!region.data)
    region = ownedRegion(Space::Global, addressOfWindow(heapWindow), Heap::capacity, "the heap");
  std::fill_n(region.data + *offset, bytes, poison);
  return region.start + *offset;
}

void Memory::release(int thread, Address address) {
  clock.switchTo(thread);
  if (address != 0 && !heap.release(address - addressOfWindow(heapWindow)))
    throw Fault("frees memory that is not from this launch's malloc, or frees it twice");
}

std::span<std::byte> Memory::privateMemory(int thread) const {
  const Region &own = windows.at(privateWindow);
  return {own.data + thread * own.threadStride, own.bytes};
}

Region *Memory::find(Address address) {
  const std::uint64_t window = windowOf(address);
  if (window == sharedWindow) {
    const std::uint64_t nearest =
        (address - addressOfWindow(sharedWindow) - (1 << (sharedBits - 1))) >> sharedBits;
    return nearest < shared.size() ? &shared[nearest] : nullptr;
  }
  if (const auto found = windows.find(window); found != windows.end())
    return &found->second;
  const Allocation *allocation = device.find(address);
  if (!allocation)
    return nullptr;
  Region &region = windows[window] = {.start = addressOfWindow(window),
                                      .data = allocation->bytes.data(),
                                      .bytes = allocation->bytes.size(),
                                      .isWritable = !allocation->isConstant,
                                      .name = allocation->name};
  if (region.isWritable && (!writtenWindows || writtenWindows->contains(window)))
    watch(region);
  return &region;
}

Region &Memory::check(const Access &access, int thread, Address address) {
  clock.switchTo(thread);
  auto action = [&] { return concat(verbOf(access.kind), " ", access.bytes, " bytes at "); };
  Region *region = find(address);
  if (!region && windowOf(address) == sharedWindow)
    throw Fault(concat("out of bounds: ", action(), "a shared address that is in no variable"));
  if (!region)
    throw Fault(concat("not device memory: ", action(), "0x", std::hex, address,
                       ", a host pointer or a stray one"));
  const std::uint64_t offset = address - region->start;
  auto place = [&] {
    return concat(action(), "offset ", static_cast<std::int64_t>(offset), " of ", region->name);
  };
  if (!liesIn(*region, access.space))
    throw Fault(concat("wrong state space: ", place()));
  if (access.bytes > region->bytes || offset > region->bytes - access.bytes)
    throw Fault(concat("out of bounds: ", place(), ", which has ", region->bytes, " bytes"));
  if (offset % access.bytes != 0)
    throw Fault(concat("misaligned: ", place()));
  if (region->alignment < access.bytes)
    throw Fault(concat("misaligned: ", place(), ", whose alignment is only ", region->alignment));
  if (writes(access.kind) && !region->isWritable)
    throw Fault("write to a constant: " + place());
  // A pointer can be put together in a way that KernelCode::writtenPointers does not follow.
  if (writes(access.kind) && region->space == Space::Global && !region->history)
    watch(*region);
  return *region;
}

void Memory::track(const Access &access, const Region &region, std::uint64_t offset) {
  const bool isFlag = hasFences && isAtomic(access.kind);
  if (isFlag && access.kind != AccessKind::AtomicWrite)
    handovers.read(region.start + offset);
  region.history->access(access.kind, offset, access.bytes);
  if (isFlag && writes(access.kind))
    handovers.write(region.start + offset);
}

void Memory::locate(const Access &access, int firstThread, Mask lanes,
                    const Lanes<Address> &addresses, Lanes<std::byte *> &places) {
  // Most requests read one buffer that nobody writes, and need only their bounds checked.
  if (const Region &last = lastRegion(access); !last.history && last.threadStride == 0) {
    const Region plain{.start = last.start, .data = last.data, .bytes = last.bytes};
    const std::uint64_t size = access.bytes;
    for (; lanes != 0 && plain.holds(addresses[firstLane(lanes)], size); lanes &= lanes - 1)
      places[firstLane(lanes)] = plain.data + (addresses[firstLane(lanes)] - plain.start);
  }
  for (const int lane : LanesOf{lanes})
    places[lane] = locate(access, firstThread + lane, addresses[lane]);
}

void Memory::markCopy(int thread, Address address, std::uint32_t bytes, bool isInFlight) {
  clock.switchTo(thread);
  if (const Region &region = *find(address); region.history)
    region.history->restamp(address - region.start, bytes,
                            clock.now() | (isInFlight ? stamps::inFlight : 0));
}

std::span<const std::byte> Memory::bytesFrom(int thread, Address address) {
  const Region &region = check({.bytes = 1}, thread, address);
  return std::span(region.data + region.threadStride * thread, region.bytes)
      .subspan(address - region.start);
}

} // namespace lowtune::emulator
