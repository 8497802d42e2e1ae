// The memory that one launch can reach, with the checks of bounds and alignment.
#pragma once

#include "measure/emulator/machine/Code.h"
#include "measure/emulator/machine/Heap.h"
#include "measure/emulator/machine/Races.h"
#include "measure/emulator/model/MergedLoads.h"

#include <set>

namespace lowtune::emulator {

using ptx::Space;

/// What one place in the code does to memory, in each lane.
struct Access {
  AccessKind kind = AccessKind::Read;
  Space space = Space::Generic; ///< Where the instruction says that the address lies.
  std::uint32_t bytes = 0;      ///< A power of two, which the address must be a multiple of.
  std::uint32_t site = 0;
  bool isMatrixRow = false;
  bool isCounted = true; ///< Not where ptxas makes an operand or a register of it.
  Merge merge;
};

struct Region {
  Address start = 0;
  std::byte *data = nullptr;
  std::uint64_t bytes = 0;
  std::uint64_t threadStride = 0; ///< Between the threads' copies of private memory.
  std::uint64_t alignment = 256;
  Space space = Space::Global;
  bool isWritable = false;
  std::string name;
  std::unique_ptr<History> history; ///< Null where nothing can race.

  /// Whether an access of that size is in bounds and aligned.
  bool holds(Address address, std::uint64_t size) const {
    return address - start < (bytes & -size) && (address & (size - 1)) == 0;
  }
};

/// The private memory of a thread: the kernel's frame, and room for those of its calls.
std::uint64_t privateBytesOf(const KernelCode &code);

class Memory {
public:
  Memory(const KernelLaunch &launch, DeviceMemory &device, Clock &clock, bool checksShared);

  void startBlock();
  void fence(int thread);

  /// Checks a thread's access to a generic address, and gives its place on the host. Throws Fault.
  [[gnu::always_inline]] std::byte *locate(const Access &access, int thread, Address address) {
    const Region *&region = lastRegions[access.site];
    if (!region->holds(address, access.bytes)) [[unlikely]]
      region = &check(access, thread, address);
    const std::uint64_t offset = address - region->start;
    if (region->history) {
      clock.switchTo(thread);
      if (access.kind == AccessKind::Read)
        region->history->read(offset, access.bytes);
      else
        track(access, *region, offset);
    }
    return region->data + offset + region->threadStride * thread;
  }
  /// The same for some lanes of the warp that starts at `firstThread`.
  void locate(const Access &access, int firstThread, Mask lanes, const Lanes<Address> &addresses,
              Lanes<std::byte *> &places);
  const Region &lastRegion(const Access &access) const { return *lastRegions[access.site]; }

  /// Nobody may touch the target of an asynchronous copy, which `locate` has checked, until it
  /// lands.
  void markCopy(int thread, Address address, std::uint32_t bytes, bool isInFlight);

  /// malloc and free. The heap lasts for the launch, and is not checked for races. Both throw
  /// Fault.
  Address allocate(int thread, std::uint64_t bytes);
  void release(int thread, Address address);

  std::span<std::byte> privateMemory(int thread) const;
  /// From a generic address to the end of its region, with no check for races. Throws Fault.
  std::span<const std::byte> bytesFrom(int thread, Address address);

private:
  void addShared(const KernelLaunch &launch, bool checksShared);
  Region ownedRegion(Space space, Address start, std::uint64_t bytes, std::string name,
                     std::size_t copies = 1);
  void watch(Region &region);
  Region *find(Address address);
  Region &check(const Access &access, int thread, Address address);
  void track(const Access &access, const Region &region, std::uint64_t offset);

  DeviceMemory &device;
  Clock &clock;
  Handovers handovers;
  Heap heap;
  bool hasFences, hasOneThread;
  /// The windows that the kernel may write; nothing for all.
  std::optional<std::set<std::uint64_t>> writtenWindows;
  std::vector<Bytes> storage;
  std::vector<Region> shared;
  std::map<std::uint64_t, Region> windows;
  Region nowhere;
  std::vector<const Region *> lastRegions; ///< By site: one that has passed `check` there.
};

} // namespace lowtune::emulator
