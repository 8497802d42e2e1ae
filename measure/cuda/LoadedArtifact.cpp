#include "measure/cuda/LoadedArtifact.h"

#include "core/Error.h"
#include "core/PlanGraph.h"

#include <algorithm>
#include <cstdio>
#include <set>
#include <utility>

namespace lowtune::cuda {
namespace {

std::vector<LowtuneGpuModule> modulesOf(const Artifact &artifact) {
  std::vector<LowtuneGpuModule> modules;
  modules.reserve(artifact.modules.size());
  for (const Module &code : artifact.modules)
    modules.push_back({.cubin = code.binary.empty() ? nullptr : code.binary.data(),
                       .ptx = code.ptx.empty() ? nullptr : code.ptx.c_str()});
  return modules;
}

/// Those of all kernels, one after another.
std::vector<LowtuneTensorMap> tensorMapsOf(const Artifact &artifact) {
  std::vector<LowtuneTensorMap> maps;
  for (const Kernel &kernel : artifact.kernels)
    for (const TensorMap &map : kernel.tensorMaps)
      maps.push_back(map.forDriver());
  return maps;
}

std::vector<LowtuneGpuKernel> kernelsOf(const Artifact &artifact, const LowtuneTensorMap *maps) {
  std::vector<LowtuneGpuKernel> kernels;
  kernels.reserve(artifact.kernels.size());
  for (const Kernel &kernel : artifact.kernels)
    kernels.push_back({.name = kernel.name.c_str(),
                       .module = kernel.module,
                       .grid = {kernel.grid.x, kernel.grid.y, kernel.grid.z},
                       .block = {kernel.block.x, kernel.block.y, kernel.block.z},
                       .dynamicSharedBytes = kernel.dynamicSharedBytes,
                       .tensorMaps = std::exchange(maps, maps + kernel.tensorMaps.size()),
                       .tensorMapCount = static_cast<int>(kernel.tensorMaps.size())});
  return kernels;
}

std::set<std::string> &loadedNames() {
  static std::set<std::string> names;
  return names;
}

void noteFallback(const std::string &refusal) {
  static bool isNoted = false;
  if (!std::exchange(isNoted, true))
    std::fprintf(stderr,
                 "note: the driver refuses ptxas's cubins with %s, so it compiles their PTX "
                 "instead; counts of registers and spills are still ptxas's\n",
                 refusal.c_str());
}

std::string text(std::span<const std::int64_t, 3> size) {
  return concat(size[0], "x", size[1], "x", size[2]);
}

void checkFinding(const Driver &driver, Result result, const std::string &kernel) {
  if (result == CudaNotFound)
    throw VariantFailure(FailureKind::CompileError, "the module has no kernel " + kernel);
  // A driver may put off compiling until here.
  if (result == CudaInvalidPtx)
    throw VariantFailure(FailureKind::CompileError, "the driver cannot compile " + kernel);
  driver.check(result, "loading " + kernel);
}

void checkLaunch(const Driver &driver, Result result, const LowtuneGpuKernel &kernel) {
  if (result == CudaInvalidValue || result == CudaOutOfResources)
    throw VariantFailure(FailureKind::Illegal,
                         concat("cannot launch ", kernel.name, " with grid ", text(kernel.grid),
                                ", block ", text(kernel.block), " and ", kernel.dynamicSharedBytes,
                                " bytes of dynamic shared memory: ", driver.describe(result)));
  driver.check(result, "launching a kernel");
}

} // namespace

LoadedArtifact::LoadedArtifact(const Driver &driver, const Artifact &artifact)
    : driver(driver), artifact(artifact), table(artifact.plan), modules(modulesOf(artifact)),
      tensorMaps(tensorMapsOf(artifact)), kernels(kernelsOf(artifact, tensorMaps.data())),
      code{.plan = table.view(),
           .modules = modules.data(),
           .kernels = kernels.data(),
           .moduleCount = static_cast<int>(modules.size()),
           .kernelCount = static_cast<int>(kernels.size()),
           .graphNodes = static_cast<int>(graphLaunches(artifact.plan))},
      gpu(lowtuneCreateGpu(&driver, &code), lowtuneDestroyGpu) {
  if (!gpu)
    throw std::bad_alloc();
  for (const Kernel &kernel : artifact.kernels)
    loadedNames().insert(kernel.name);
  check(lowtuneLoadKernels(gpu.get()));
  if (gpu->cubinRefusal != CudaSuccess)
    noteFallback(driver.describe(gpu->cubinRefusal));
}

void LoadedArtifact::check(int status) const {
  if (status == 0)
    return;
  const LowtuneGpuFailure &failure = gpu->failure;
  switch (failure.stage) {
  case LowtuneLoadingModule:
    if (failure.result == CudaInvalidPtx)
      throw VariantFailure(FailureKind::CompileError, "the driver cannot compile the PTX");
    return driver.check(failure.result, "loading code for " + artifact.target.name());
  case LowtuneFindingKernel:
    return checkFinding(driver, failure.result, failure.kernel->name);
  case LowtuneLaunchingKernel:
    return checkLaunch(driver, failure.result, *failure.kernel);
  case LowtuneReadingBound:
    return driver.check(failure.result, "reading a loop bound");
  case LowtuneBuildingGraph:
    return driver.check(failure.result, "building a graph");
  case LowtuneLaunchingGraph:
    return driver.check(failure.result, "launching a graph");
  }
}

std::vector<std::uint64_t> LoadedArtifact::frameOf(const DeviceBuffers &buffers) const {
  std::vector<std::uint64_t> frame(code.plan.slotCount);
  for (int i = 0; i < std::ssize(artifact.plan.buffers); ++i)
    frame[i] = buffers.address(i);
  return frame;
}

void LoadedArtifact::enqueue(const DeviceBuffers &buffers) const {
  enqueue(buffers, LowtunePreparation);
  enqueue(buffers, LowtuneCall);
}

std::size_t LoadedArtifact::enqueue(const DeviceBuffers &buffers, LowtunePhase phase,
                                    LowtuneObserver *observer) const {
  std::vector<std::uint64_t> frame = frameOf(buffers);
  gpu->observer = observer;
  const int status = lowtuneLaunchKernels(gpu.get(), phase, frame.data(), nullptr);
  gpu->observer = nullptr;
  check(status);
  return gpu->launches;
}

std::size_t LoadedArtifact::enqueueAsLibrary(const DeviceBuffers &buffers) const {
  check(lowtuneLaunchCall(gpu.get(), frameOf(buffers).data(), nullptr));
  return gpu->launches;
}

bool LoadedArtifact::wasEverLoaded(const std::string &kernel) {
  return loadedNames().contains(kernel);
}

} // namespace lowtune::cuda
