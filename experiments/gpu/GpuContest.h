// Checks and times the contenders for a kernel on the first GPU.
#pragma once

#include "experiments/gpu/Cublas.h"
#include "experiments/suite/Report.h"
#include "measure/cuda/DeviceBuffers.h"

namespace lowtune::suite {

class GpuContest {
public:
  /// `cubins` holds NAME.cubin or NAME.ptx. The context lasts for the rest of the process.
  GpuContest(const cuda::Driver &driver, std::filesystem::path cubins, int samples);

  std::string gpuName() const;
  /// The workload is no convolution.
  std::vector<Contender> run(const Workload &workload);

private:
  std::optional<Contender> cublasPeer(const Workload &workload, const cuda::DeviceBuffers &buffers);
  void timeAll(std::vector<Contender> &contenders) const;
  std::size_t countRecords(const std::function<void()> &work) const;
  double sample(const Contender &contender, std::size_t flushRecords, std::size_t records) const;

  const cuda::Driver &driver;
  std::filesystem::path cubins;
  int samples;
  int gpu = 0;
  /// Twice the size of L2. Overwriting it evicts everything else.
  cuda::DeviceMemory scratch;
  std::optional<Cublas> cublas;
};

} // namespace lowtune::suite
