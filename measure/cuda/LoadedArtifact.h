// An artifact whose modules are on the GPU. The runtime that libraries ship loads and launches it.
#pragma once

#include "core/PlanTable.h"
#include "measure/cuda/DeviceBuffers.h"
#include "runtime/Gpu.h"

namespace lowtune::cuda {

class LoadedArtifact {
public:
  /// Where the driver refuses a cubin it takes the PTX, and says so on standard error.
  LoadedArtifact(const Driver &driver, const Artifact &artifact);
  LoadedArtifact(const LoadedArtifact &) = delete;
  LoadedArtifact &operator=(const LoadedArtifact &) = delete;

  // These queue work, and wait for the GPU only to read the bound of a host loop.

  /// The preparation of constants, and then a call.
  void enqueue(const DeviceBuffers &buffers) const;
  /// Kernel by kernel. Returns the number of launches.
  std::size_t enqueue(const DeviceBuffers &buffers, LowtunePhase phase,
                      LowtuneObserver *observer = nullptr) const;
  /// A call as a library makes it, which may be one graph. Returns the number of kernels. The
  /// buffers must be the same each time.
  std::size_t enqueueAsLibrary(const DeviceBuffers &buffers) const;

  const LowtunePlan &steps() const { return code.plan; }
  /// Whether any artifact in this process has had a kernel of that name. CUPTI 13.0 often gives a
  /// kernel the name of one that was unloaded earlier, so a name tells no more than that.
  static bool wasEverLoaded(const std::string &kernel);

private:
  std::vector<std::uint64_t> frameOf(const DeviceBuffers &buffers) const;
  /// Throws the runtime's failure, if any, as the variant's or the machine's.
  void check(int status) const;

  const Driver &driver;
  const Artifact &artifact;
  const PlanTable table;
  const std::vector<LowtuneGpuModule> modules;
  const std::vector<LowtuneTensorMap> tensorMaps;
  const std::vector<LowtuneGpuKernel> kernels;
  const LowtuneGpuCode code;
  const std::unique_ptr<LowtuneGpu, void (*)(LowtuneGpu *)> gpu;
};

} // namespace lowtune::cuda
