// An artifact whose modules are on the GPU.
#pragma once

#include "measure/cuda/DeviceBuffers.h"

namespace lowtune::cuda {

class LoadedArtifact {
public:
  /// Where the driver refuses a cubin it takes the PTX, and says so on standard error.
  LoadedArtifact(const Driver &driver, const Artifact &artifact);

  /// A first call is the preparation of constants and then a later call.
  enum class Call : std::uint8_t { First, Preparation, Later };
  /// Queues one execution of the plan and returns the number of launches. It waits for the GPU
  /// only to read the bound of a host loop.
  std::size_t enqueue(const DeviceBuffers &buffers, Call call = Call::First) const;
  /// A later call as an executable graph. The plan must not read back.
  OwnedHandle makeGraph(const DeviceBuffers &buffers) const;
  bool hasKernel(const std::string &name) const;

private:
  void loadModule(const Module &code);
  void findFunction(const Kernel &kernel);
  void checkLaunch(Result result, const Kernel &kernel) const;
  void forEachLaunch(const DeviceBuffers &buffers, Call call,
                     const std::function<Result(const KernelNode &)> &launch) const;

  const Driver &driver;
  const Artifact &artifact;
  std::vector<OwnedHandle> modules;
  std::vector<Handle> functions;
};

} // namespace lowtune::cuda
