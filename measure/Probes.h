// Small kernels that find the most arithmetic and bandwidth that a machine has.
#pragma once

#include "measure/Runner.h"

#include <memory>

namespace lowtune {

/// Each gives the best rate of some samples, for each second.
class Probes {
public:
  virtual ~Probes() = default;

  /// Of multiply-adds in registers, each counted as 2. `type` is F32 or F64.
  virtual double flops(Scalar type) = 0;
  /// Of passes over `workingSet` bytes: a power of two within the limits below.
  virtual double bandwidth(std::int64_t workingSet) = 0;
};

/// The largest outgrows any cache. A GPU needs some megabytes to keep all its parts busy.
inline constexpr std::int64_t largestWorkingSet = 512 << 20;
constexpr std::int64_t smallestWorkingSet(TargetKind kind) {
  return kind == TargetKind::Cuda ? 4 << 20 : 16 << 10;
}

/// With the target's threads and vector instructions, which this processor must have.
std::unique_ptr<Probes> makeCpuProbes(const Target &target);
/// `runner` must outlive them.
std::unique_ptr<Probes> makeGpuProbes(Runner &runner, const Target &target);
/// They run nothing, and give the figures of the card that the emulator estimates for.
std::unique_ptr<Probes> makeDataSheet(const Target &target);

/// What the probes of a GPU run, and the operations or bytes of one call of it.
struct GpuProbeKernel {
  Artifact artifact;
  double amount = 0;
};
GpuProbeKernel arithmeticKernel(const Target &target, Scalar type, std::int64_t blocks);
GpuProbeKernel bandwidthKernel(const Target &target, std::int64_t workingSet, std::int64_t blocks);

} // namespace lowtune
