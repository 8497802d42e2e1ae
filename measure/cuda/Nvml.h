// Reads a GPU's clocks and throttle reasons through NVML, which is loaded at run time.
#pragma once

#include "lowtune/values/Readings.h"
#include "measure/cuda/Driver.h"

#include <optional>

namespace lowtune::cuda {

inline constexpr int clockSm = 1, clockMemory = 2;

// X(member, symbol, parameters). Each returns 0 for success, and none changes the GPU. The last has
// a newer name too, which older drivers lack.
#define LOWTUNE_NVML_CALLS(X)                                                                      \
  X(init, nvmlInit_v2, void)                                                                       \
  X(deviceByBusId, nvmlDeviceGetHandleByPciBusId_v2, const char *, Handle *)                       \
  X(clock, nvmlDeviceGetClockInfo, Handle, int, unsigned *)                                        \
  X(throttleReasons, nvmlDeviceGetCurrentClocksThrottleReasons, Handle, unsigned long long *)

class Nvml {
public:
  /// `gpu` is the driver's device; NVML numbers them differently.
  Nvml(const Driver &driver, int gpu);

  /// Nothing where NVML is missing or does not tell.
  std::optional<GpuClocks> read() const;

private:
#define LOWTUNE_MEMBER(member, symbol, ...) int (*member)(__VA_ARGS__) = nullptr;
  LOWTUNE_NVML_CALLS(LOWTUNE_MEMBER)
#undef LOWTUNE_MEMBER
  Handle device = nullptr;
};

} // namespace lowtune::cuda
