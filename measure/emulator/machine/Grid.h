// One launch of a kernel, run a block at a time.
#pragma once

#include "measure/emulator/machine/Warp.h"

namespace lowtune::emulator {

/// Between two barriers the warps of a block run one after another.
class Grid {
public:
  /// A run that is counted does not look for races in shared memory, which would slow it down.
  Grid(const KernelLaunch &launch, DeviceMemory &device, Traffic *traffic = nullptr);
  Grid(const Grid &) = delete;
  Grid &operator=(const Grid &) = delete;

  /// Throws VariantFailure, after which the grid is of no more use.
  void runBlock(std::int64_t index);
  void stopCounting() { machine.traffic = nullptr; }

private:
  /// The warps that have come to one of the block's 16 barriers.
  struct Barrier {
    std::vector<Warp *> waiting;
    BarrierRequest request; ///< The first warp's.
    std::size_t arrivals = 0;
    std::uint32_t threads = 0, votes = 0; ///< For bar.red.
    Clock::Knowledge knowledge{};
  };

  void arrive(Warp &warp, const BarrierRequest &request);
  void release(Barrier &barrier);
  void checkThatAllExited() const;
  [[noreturn]] void diverge(const Warp &waiting, const Warp &other) const;

  Clock clock;
  Memory memory;
  Machine machine;
  std::vector<Warp> warps;
  std::array<Barrier, 16> barriers;
};

} // namespace lowtune::emulator
