// A libnvidia-ml.so.1 for the fake driver.
#include "measure/cuda/Nvml.h"
#include "tests/cuda/fake/FakeGpu.h"

using lowtune::cuda::Handle;
using lowtune::fake::FakeGpu;
using lowtune::fake::gpu;

static bool initialized = false;

static int result(const char *symbol, bool isValid) {
  constexpr int invalidArgument = 2;
  if (gpu().failing.contains(symbol))
    return gpu().failing.at(symbol);
  return initialized && isValid ? 0 : invalidArgument;
}

// NOLINTBEGIN(readability-identifier-naming): the names are NVML's.
extern "C" {

#define DECLARE(member, symbol, ...) int symbol(__VA_ARGS__);
LOWTUNE_NVML_CALLS(DECLARE)

int nvmlInit_v2() {
  initialized = true;
  return result(__func__, true);
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *id, Handle *device) {
  *device = &initialized;
  return result(__func__, std::string_view(id).starts_with(FakeGpu::busIdStart));
}

int nvmlDeviceGetClockInfo(Handle device, int clock, unsigned *megahertz) {
  *megahertz = clock == lowtune::cuda::clockSm ? FakeGpu::smMhz : FakeGpu::memoryMhz;
  if (clock == lowtune::cuda::clockSm && !gpu().nextSmMhz.empty()) {
    *megahertz = gpu().nextSmMhz.front();
    gpu().nextSmMhz.pop_front();
  }
  return result(__func__, device == &initialized);
}

int nvmlDeviceGetCurrentClocksThrottleReasons(Handle device, unsigned long long *reasons) {
  *reasons = gpu().throttleReasons;
  return result(__func__, device == &initialized);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
