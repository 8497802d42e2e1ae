// Keeps the GPU from starting a sample until the host has queued all of it.
#pragma once

#include "measure/cuda/Driver.h"

#include <functional>

namespace lowtune::cuda {

/// The default stream waits in a host function. That could deadlock wherever a launch waits for the
/// GPU: with a full launch queue, CUDA_LAUNCH_BLOCKING, a sanitizer or a profiler. So a hold ends
/// by itself after 20 ms, and once two in a row have, this object holds no more.
class StreamHold {
public:
  explicit StreamHold(const Driver &driver) : driver(driver) {}

  /// Holds the stream while `queue` runs, then waits for the GPU.
  void run(const std::function<void()> &queue);

private:
  const Driver &driver;
  int expiriesInARow = 0;
};

} // namespace lowtune::cuda
