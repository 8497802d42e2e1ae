// The order that threads make for themselves, with a fence and an atomic flag:
//
//   one block:    partial[b] = sum;  fence;  atomicAdd(&done, 1);
//   a later one:  if (atomicAdd(&done, 1) == blocks - 1) total = partial[0] + partial[1] + ...
//
// It is consulted only for two accesses that no barrier orders.
#pragma once

#include "measure/emulator/DeviceMemory.h"
#include "measure/emulator/machine/Clock.h"

namespace lowtune::emulator {

/// Each function acts for the clock's running thread.
class Handovers {
public:
  explicit Handovers(Clock &clock) : clock(clock) {}

  void startBlock();
  void fence();
  /// An atomic or volatile access to the flag.
  void read(Address flag);
  void write(Address flag);

  bool orders(Stamp earlier) const;

private:
  /// It covers the block's accesses from `blockStart` to `barrier`, and the thread's to `fence`.
  struct Release {
    Stamp blockStart, barrier, fence;
    int thread;
  };
  struct Acquire {
    Stamp stamp;
    std::size_t releasesSeen;
  };

  Clock &clock;
  std::map<int, Stamp> fences; ///< The last of each thread of the block.
  std::map<Address, std::vector<Release>> releases;
  std::map<std::pair<Address, int>, Acquire> acquires; ///< The block's, by flag and thread.
};

} // namespace lowtune::emulator
