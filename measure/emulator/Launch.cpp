// Launches of a kernel: their limits, and which blocks run.
#include "core/Error.h"
#include "measure/emulator/machine/Grid.h"
#include "measure/emulator/model/Traffic.h"

#include <algorithm>
#include <numeric>

namespace lowtune::emulator {
namespace {

/// Sampling ends at the first of these. The second bounds the time that an estimate takes.
constexpr std::int64_t maxSampledBlocks = 32;
constexpr double maxSampledInstructions = 4e5;
constexpr std::int64_t leastPersistentBlocks = 4;
/// Blocks that leave before the kernel's first barrier cost little, and have a limit of their own.
constexpr std::int64_t maxIdleBlocks = 512;

/// Blocks at a grid's edge do less, so a large grid gets more than two whatever they cost.
std::int64_t leastSampledBlocks(std::int64_t blocks) {
  return std::clamp<std::int64_t>(blocks / 512, 2, 16);
}

constexpr std::int64_t privateBytesPerThread = 512 << 10;

[[noreturn]] void refuse(const Kernel &kernel, const std::string &reason) {
  throw VariantFailure(FailureKind::Illegal, concat("kernel ", kernel.name, ": ", reason));
}

std::int64_t sharedBytes(const KernelLaunch &launch) {
  return staticSharedBytesOf(launch.code) + launch.shape.dynamicSharedBytes;
}

int blocksOnSm(const KernelLaunch &launch) {
  constexpr int registersWithoutPtxas = 64; // The most that every block size allows.
  const Kernel &kernel = launch.shape;
  return residentBlocks(gpuLimits(launch.sm), kernel.block.count(),
                        kernel.resources ? kernel.resources->registers : registersWithoutPtxas,
                        sharedBytes(launch));
}

void checkLimits(const KernelLaunch &launch) {
  const Kernel &kernel = launch.shape;
  const GpuLimits &limits = gpuLimits(launch.sm);
  auto require = [&](const char *what, std::int64_t value, std::int64_t least, std::int64_t most) {
    if (value < least || value > most)
      refuse(kernel, concat(what, " is ", value, ", but must be from ", least, " to ", most));
  };
  require("grid x", kernel.grid.x, 1, GpuLimits::gridX);
  require("grid y", kernel.grid.y, 1, GpuLimits::gridYZ);
  require("grid z", kernel.grid.z, 1, GpuLimits::gridYZ);
  require("block x", kernel.block.x, 1, GpuLimits::threadsPerBlock);
  require("block y", kernel.block.y, 1, GpuLimits::threadsPerBlock);
  require("block z", kernel.block.z, 1, GpuLimits::blockZ);
  require("the number of threads", kernel.block.count(), 1,
          std::min<std::int64_t>(launch.code.largestBlock.value_or(kernel.block).count(),
                                 GpuLimits::threadsPerBlock));
  if (const std::optional<Dim3> &required = launch.code.requiredBlock) {
    require("block x", kernel.block.x, required->x, required->x);
    require("block y", kernel.block.y, required->y, required->y);
    require("block z", kernel.block.z, required->z, required->z);
  }
  require("static shared memory", staticSharedBytesOf(launch.code), 0,
          GpuLimits::staticSharedBytes);
  require("dynamic shared memory", kernel.dynamicSharedBytes, 0,
          limits.sharedBytesPerBlock - staticSharedBytesOf(launch.code));
  require("private memory", privateBytesOf(launch.code), 0, privateBytesPerThread);
  if (kernel.resources && blocksOnSm(launch) == 0)
    refuse(kernel, concat(kernel.block.count(), " threads of ", kernel.resources->registers,
                          " registers do not fit on a multiprocessor"));
}

/// Stepping by the golden section spreads any number of samples evenly, and a step that shares no
/// factor with the grid reaches every block once.
std::int64_t samplingStep(std::int64_t blocks) {
  auto step = static_cast<std::int64_t>(0.618034 * static_cast<double>(blocks));
  while (std::gcd(step, blocks) != 1)
    ++step;
  return step;
}

std::int64_t blocksAtOnce(const KernelLaunch &launch) {
  return static_cast<std::int64_t>(cardFor(launch.sm).multiprocessors) *
         std::max(blocksOnSm(launch), 1);
}

/// The order of tiles shows in the first loads of the blocks that start together.
double sharingOfFirstWave(const KernelLaunch &launch, DeviceMemory &memory) {
  Traffic traffic(launch.code, launch.shape.block.count());
  traffic.keepBulkRows();
  Grid grid(launch, memory, &traffic);
  grid.skipProducts();
  for (std::int64_t block = 0; block < std::min(launch.shape.grid.count(), blocksAtOnce(launch));
       ++block)
    grid.startBlock(block);
  return traffic.sharing();
}

} // namespace

void runKernel(const KernelLaunch &launch, DeviceMemory &memory) {
  checkLimits(launch);
  Grid grid(launch, memory);
  for (std::int64_t block = 0; block < launch.shape.grid.count(); ++block)
    grid.runBlock(block);
}

LaunchWork sampleKernel(const KernelLaunch &launch, DeviceMemory &memory, bool completes) {
  checkLimits(launch);
  const Kernel &kernel = launch.shape;
  Traffic traffic(launch.code, kernel.block.count());
  Grid grid(launch, memory, &traffic);
  const std::int64_t blocks = kernel.grid.count(), step = samplingStep(blocks);
  const Counts &seen = traffic.counts();
  if (!completes)
    grid.skipProducts();
  // Blocks that stay and take tiles in turn differ by a tile, and the first has the most.
  const bool mayPersist = launch.code.isAsynchronous && blocks <= blocksAtOnce(launch);
  const std::int64_t least = mayPersist ? leastPersistentBlocks : leastSampledBlocks(blocks);
  std::int64_t done = 0, block = mayPersist ? 0 : blocks * 2 / 5;
  auto runNext = [&] {
    grid.runBlock(block);
    block = (block + step) % blocks;
    ++done;
  };
  const bool hasBarriers = std::ranges::any_of(launch.code.blockCosts, &Counts::barriers);
  std::int64_t idle = 0;
  Counts longest;
  while (done < blocks && done - idle < maxSampledBlocks && idle < maxIdleBlocks &&
         (done - idle < least || seen.instructions() < maxSampledInstructions)) {
    const Counts before = seen;
    runNext();
    Counts own = seen;
    own.add(before, -1);
    idle += hasBarriers && own.barriers == 0;
    if (own.chainCycles > longest.chainCycles)
      longest = own;
  }
  LaunchWork work{.footprintBytes = traffic.footprintBytes(blocks),
                  .residentBlocks = std::max<double>(blocksOnSm(launch), 1),
                  .sharedBytes = static_cast<double>(sharedBytes(launch)),
                  .imbalance = mayPersist ? traffic.imbalance() : 1};
  if (idle > 0 && !launch.code.isAsynchronous)
    work.longestBlock = longest;
  work.counts.add(seen, static_cast<double>(blocks) / seen.blocks);
  // ptxas does not say where it spilled, so spills are taken to run as often as the average.
  if (kernel.resources)
    work.spillRequests =
        kernel.resources->spillBytes / 4.0 * work.counts.instructions() / launch.code.instructions;
  grid.stopCounting();
  while (completes && done < blocks)
    runNext();
  // Blocks that are left half done would spoil the results.
  if (launch.code.hasBulkLoads && !completes)
    work.sharing = sharingOfFirstWave(launch, memory);
  return work;
}

} // namespace lowtune::emulator
