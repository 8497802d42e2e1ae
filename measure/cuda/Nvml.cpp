#include "measure/cuda/Nvml.h"

#include <array>
#include <dlfcn.h>

namespace lowtune::cuda {

Nvml::Nvml(const Driver &driver, int gpu) {
  void *library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (!library)
    return;
#define LOWTUNE_BIND(member, symbol, ...)                                                          \
  (member) = reinterpret_cast<decltype(member)>(dlsym(library, #symbol));                          \
  if (!(member))                                                                                   \
    return;
  LOWTUNE_NVML_CALLS(LOWTUNE_BIND)
#undef LOWTUNE_BIND
  std::array<char, 32> busId{};
  if (driver.deviceGetPciBusId(busId.data(), busId.size() - 1, gpu) != CudaSuccess || init() != 0 ||
      deviceByBusId(busId.data(), &device) != 0)
    device = nullptr;
}

std::optional<GpuClocks> Nvml::read() const {
  unsigned sm = 0, memory = 0;
  unsigned long long reasons = 0;
  if (!device || clock(device, clockSm, &sm) != 0 || clock(device, clockMemory, &memory) != 0 ||
      throttleReasons(device, &reasons) != 0)
    return std::nullopt;
  GpuClocks clocks{static_cast<int>(sm), static_cast<int>(memory)};
  for (const ThrottleReason &reason : throttleReasonsThatSlow)
    clocks.throttle |= reasons & reason.bit;
  return clocks;
}

} // namespace lowtune::cuda
