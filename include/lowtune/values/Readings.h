// What a measurement gives besides a time.
#pragma once

#include <array>
#include <cstdint>

#pragma GCC visibility push(default)
namespace lowtune {

/// A confidence interval.
struct Interval {
  double low = 0, high = 0;
};

struct ThrottleReason {
  std::uint32_t bit; ///< As NVML has it.
  const char *name;
};
/// Idling and the administrator's clock settings are reasons too, but do not come and go under
/// load.
inline constexpr std::array<ThrottleReason, 5> throttleReasonsThatSlow{{{0x4, "power_cap"},
                                                                        {0x8, "hardware_slowdown"},
                                                                        {0x20, "software_thermal"},
                                                                        {0x40, "hardware_thermal"},
                                                                        {0x80, "power_brake"}}};

/// The state of a GPU at the end of a timing.
struct GpuClocks {
  int smMhz = 0, memoryMhz = 0;
  std::uint32_t throttle = 0; ///< Bits of throttleReasonsThatSlow.
};

/// Hardware counters over one execution of a plan.
struct GpuCounters {
  double occupancy = 0; ///< Achieved, from 0 to 1.
  double dramBytes = 0, l2Bytes = 0;
  double tensorUse = 0; ///< The share of active cycles in which tensor cores worked.
};

} // namespace lowtune
#pragma GCC visibility pop
