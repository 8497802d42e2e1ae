// Runs artifacts through the CUDA driver and times them with CUPTI. Both are loaded at run time.
#pragma once

#include "lowtune/values/Settings.h"
#include "measure/Runner.h"

namespace lowtune {

struct Card {
  int ordinal = 0; ///< Among those that CUDA_VISIBLE_DEVICES leaves.
  int sm = 0;
  std::string name;
  std::string busId; ///< The same in every process.
};

struct GpuProbe {
  std::vector<Card> cards; ///< Empty where there is no usable GPU.
  std::string driver;
  std::string cupti;   ///< The library that was found; empty if none.
  std::string problem; ///< Why there is no usable GPU.
};

/// Looks at the visible GPUs. This initialises CUDA, so call it in a worker.
GpuProbe probeGpu();

/// As in Device::timer; empty for Automatic. No name is plain "cupti": stored times of that name
/// came from concurrent records, with the stream not held.
std::string timerName(GpuTimer timer);
/// Automatic for any other name.
GpuTimer timerNamed(const std::string &name);

/// Runs on the GPU with that ordinal; Device::timer says which timer it got. Throws
/// std::runtime_error where there is no GPU, or CUPTI is asked for and cannot be had. Tracing
/// belongs to the process, so only its latest runner may time.
std::unique_ptr<Runner> makeCudaRunner(GpuTimer timer = GpuTimer::Automatic, int ordinal = 0);

} // namespace lowtune
