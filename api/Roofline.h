// The least time that a machine's roofs allow each launch of a call.
//
// A launch can be no faster than its arithmetic, nor than its bytes from the cache that its buffers
// fit. Weights are slower than that: between two reads of them lie all the other weights.
//
//   time >= max(flops / peak, bytes / bandwidth(own buffers), its weights / bandwidth(all weights))
#pragma once

#include "core/Program.h"
#include "lowtune/values/CallProfile.h"

namespace lowtune {

/// A launch of the program's plan, with all its repetitions in one call.
struct TimedLaunch {
  const Launch *launch = nullptr;
  std::int64_t count = 0;
  double micros = 0;
};

class Roofline {
public:
  Roofline(const Program &program, const Target &target, std::span<const TimedLaunch> launches);

  /// Those whose bandwidth `timeOf` takes, rising.
  std::vector<std::int64_t> workingSets() const;
  /// Of the launch at that position. Nothing where its work is not known, or may run on tensor
  /// cores.
  std::optional<RoofTime> timeOf(std::size_t position, const Roofs &roofs) const;

private:
  struct Load {
    Demand demand;
    double weightBytes = 0; ///< Of buffers that no launch writes, and that only this one reads.
    std::int64_t workingSet = 0;
    bool isDouble = false;
  };

  std::vector<std::optional<Load>> loads;
  std::int64_t weightsWorkingSet = 0;
};

} // namespace lowtune
