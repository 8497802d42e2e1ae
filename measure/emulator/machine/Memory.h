// The memory that one launch can reach, with the checks of bounds and alignment.
#pragma once

#include "measure/emulator/machine/Code.h"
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
};

/// The private memory of a thread: the kernel's frame, and room for those of its calls.
std::uint64_t privateBytesOf(const KernelCode &code);

class Memory {
public:
  Memory(const KernelLaunch &launch, DeviceMemory &device, Clock &clock, bool checksShared);

  void startBlock();
  void fence(int thread);

  /// Checks an access by some lanes of the warp that starts at `firstThread`, and gives their
  /// places on the host. Addresses are generic. Returns the last lane's region. Throws Fault.
  const Region &locate(const Access &access, int firstThread, Mask lanes,
                       const Lanes<Address> &addresses, Lanes<std::byte *> &places);

  /// Nobody may touch the target of an asynchronous copy, which `locate` has checked, until it
  /// lands.
  void markCopy(int thread, Address address, std::uint32_t bytes, bool isInFlight);

  std::span<std::byte> privateMemory(int thread) const;
  /// From a generic address to the end of its region, with no check for races. Throws Fault.
  std::span<const std::byte> bytesFrom(int thread, Address address);

private:
  void addShared(const KernelLaunch &launch, bool checksShared);
  Region ownedRegion(Space space, Address start, std::uint64_t bytes, std::string name,
                     std::size_t copies = 1);
  void watch(Region &region);
  Region *find(Address address);
  Region &check(const Access &access, Address address);
  void track(const Access &access, const Region &region, std::uint64_t offset);

  DeviceMemory &device;
  Clock &clock;
  Handovers handovers;
  bool hasFences;
  /// The windows that the kernel may write; nothing for all.
  std::optional<std::set<std::uint64_t>> writtenWindows;
  std::vector<Bytes> storage;
  std::vector<Region> shared;
  std::map<std::uint64_t, Region> windows;
  Region nowhere;
  std::vector<const Region *> lastRegions; ///< By site: one that has passed `check` there.
};

} // namespace lowtune::emulator
