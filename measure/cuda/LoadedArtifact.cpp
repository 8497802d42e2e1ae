#include "measure/cuda/LoadedArtifact.h"

#include "core/Error.h"
#include "core/PlanTable.h"

#include <algorithm>
#include <cstdio>
#include <limits>
#include <utility>

namespace lowtune::cuda {
namespace {

std::string text(Dim3 size) { return concat(size.x, "x", size.y, "x", size.z); }

/// The driver takes 32-bit sizes, and would accept what is left of a larger one.
bool fitsTheDriver(const Kernel &kernel) {
  const auto [least, most] =
      std::minmax({kernel.grid.x, kernel.grid.y, kernel.grid.z, kernel.block.x, kernel.block.y,
                   kernel.block.z, kernel.dynamicSharedBytes});
  return least >= 0 && most <= std::numeric_limits<int>::max();
}

/// The cubin is for another architecture, or newer than the driver.
bool refusesCubin(Result result) {
  return result == Result::NoBinaryForGpu || result == Result::InvalidImage ||
         result == Result::UnsupportedPtxVersion;
}

void noteFallback(const std::string &refusal) {
  static bool isNoted = false;
  if (!std::exchange(isNoted, true))
    std::fprintf(stderr,
                 "note: the driver refuses ptxas's cubins with %s, so it compiles their PTX "
                 "instead; counts of registers and spills are still ptxas's\n",
                 refusal.c_str());
}

} // namespace

LoadedArtifact::LoadedArtifact(const Driver &driver, const Artifact &artifact)
    : driver(driver), artifact(artifact) {
  for (const Module &code : artifact.modules)
    loadModule(code);
  for (const Kernel &kernel : artifact.kernels)
    findFunction(kernel);
}

void LoadedArtifact::loadModule(const Module &code) {
  Handle module = nullptr;
  const void *ptx = code.ptx.c_str();
  Result result = driver.moduleLoadData(&module, code.binary.empty() ? ptx : code.binary.data());
  if (refusesCubin(result) && !code.binary.empty() && !code.ptx.empty()) {
    const Result refusal = std::exchange(result, driver.moduleLoadData(&module, ptx));
    if (result == Result::Success)
      noteFallback(driver.describe(refusal));
  }
  if (result == Result::InvalidPtx)
    throw VariantFailure(FailureKind::CompileError, "the driver cannot compile the PTX");
  driver.check(result, "loading code for " + artifact.target.name());
  modules.emplace_back(module, driver.moduleUnload);
}

void LoadedArtifact::findFunction(const Kernel &kernel) {
  Handle function = nullptr;
  const Result result =
      driver.moduleGetFunction(&function, modules.at(kernel.module).get(), kernel.name.c_str());
  if (result == Result::NotFound)
    throw VariantFailure(FailureKind::CompileError, "the module has no kernel " + kernel.name);
  // A driver may put off compiling until here.
  if (result == Result::InvalidPtx)
    throw VariantFailure(FailureKind::CompileError, "the driver cannot compile " + kernel.name);
  driver.check(result, "loading " + kernel.name);
  if (!fitsTheDriver(kernel))
    checkLaunch(Result::InvalidValue, kernel);
  // Static and dynamic memory count together against the default, so opt in for any amount.
  if (kernel.dynamicSharedBytes > 0)
    checkLaunch(
        driver.funcSetAttribute(function, functionMaxDynamicSharedBytes, kernel.dynamicSharedBytes),
        kernel);
  functions.push_back(function);
}

void LoadedArtifact::checkLaunch(Result result, const Kernel &kernel) const {
  if (result == Result::InvalidValue || result == Result::OutOfResources)
    throw VariantFailure(FailureKind::Illegal,
                         concat("cannot launch ", kernel.name, " with grid ", text(kernel.grid),
                                ", block ", text(kernel.block), " and ", kernel.dynamicSharedBytes,
                                " bytes of dynamic shared memory: ", driver.describe(result)));
  driver.check(result, "launching a kernel");
}

void LoadedArtifact::forEachLaunch(const DeviceBuffers &buffers, Call call,
                                   const std::function<Result(const KernelNode &)> &launch) const {
  std::vector<std::uint64_t> values;
  std::vector<void *> parameters;
  const auto visit = [&](const Launch &step, std::span<const std::int64_t> counters) {
    if (step.once && call == Call::Later)
      return;
    values.clear();
    for (int buffer : step.buffers)
      values.push_back(buffers.address(buffer));
    values.insert(values.end(), counters.begin(), counters.end());
    parameters.clear();
    for (std::uint64_t &value : values)
      parameters.push_back(&value);
    const Kernel &kernel = artifact.kernels.at(step.kernel);
    const Dim3 grid = kernel.grid, block = kernel.block;
    checkLaunch(launch({.function = functions[step.kernel],
                        .grid = {unsigned(grid.x), unsigned(grid.y), unsigned(grid.z)},
                        .block = {unsigned(block.x), unsigned(block.y), unsigned(block.z)},
                        .sharedBytes = unsigned(kernel.dynamicSharedBytes),
                        .parameters = parameters.data()}),
                kernel);
  };
  if (call != Call::Preparation)
    return execute(artifact.plan, visit, [&](int buffer) { return buffers.readInteger(buffer); });
  for (const Step &step : artifact.plan.onceSteps())
    visit(std::get<Launch>(step), {});
}

std::size_t LoadedArtifact::enqueue(const DeviceBuffers &buffers, Call call) const {
  std::size_t launches = 0;
  forEachLaunch(buffers, call, [&](const KernelNode &node) {
    ++launches;
    return driver.launchKernel(node.function, node.grid[0], node.grid[1], node.grid[2],
                               node.block[0], node.block[1], node.block[2], node.sharedBytes,
                               nullptr, node.parameters, nullptr);
  });
  return launches;
}

OwnedHandle LoadedArtifact::makeGraph(const DeviceBuffers &buffers) const {
  Handle graph = nullptr, last = nullptr, executable = nullptr;
  driver.check(driver.graphCreate(&graph, 0), "creating a graph");
  const OwnedHandle owner(graph, driver.graphDestroy);
  forEachLaunch(buffers, Call::Later, [&](const KernelNode &node) {
    const Handle before = last;
    return driver.graphAddKernelNode(&last, graph, before ? &before : nullptr, before ? 1 : 0,
                                     &node);
  });
  driver.check(driver.graphInstantiate(&executable, graph, 0), "instantiating a graph");
  return {executable, driver.graphExecDestroy};
}

bool LoadedArtifact::hasKernel(const std::string &name) const {
  return std::ranges::any_of(artifact.kernels,
                             [&](const Kernel &kernel) { return kernel.name == name; });
}

} // namespace lowtune::cuda
