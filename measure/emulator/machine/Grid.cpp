#include "measure/emulator/machine/Grid.h"

#include "core/Error.h"

#include <algorithm>
#include <utility>

namespace lowtune::emulator {

Grid::Grid(const KernelLaunch &launch, DeviceMemory &device, Traffic *traffic)
    : clock(launch.shape.grid, launch.shape.block),
      memory(launch, device, clock, /*checksShared=*/!traffic),
      machine{launch, clock, memory, traffic, {}} {
  const int count = (launch.shape.block.count() + warpSize - 1) / warpSize;
  warps.reserve(count);
  for (int index = 0; index < count; ++index)
    warps.emplace_back(machine, index);
}

void Grid::runBlock(std::int64_t index) try {
  clock.startBlock(index);
  memory.startBlock();
  machine.blockId = coordinatesOf(index, machine.launch.shape.grid);
  for (Barrier &barrier : barriers)
    if (barrier.arrivals > 0)
      barrier = {};
  for (Warp &warp : warps)
    warp.start();
  for (bool moved = true; std::exchange(moved, false);)
    for (Warp &warp : warps)
      if (warp.canRun()) {
        moved = true;
        warp.run();
        if (const std::optional<BarrierRequest> request = warp.barrier())
          arrive(warp, *request);
      }
  checkThatAllExited();
  if (machine.traffic)
    machine.traffic->endBlock();
} catch (const Fault &fault) {
  throw VariantFailure(FailureKind::WrongResult,
                       concat("kernel ", machine.launch.shape.name, ", ",
                              clock.describe(clock.now()), ": ", fault.what()));
}

void Grid::arrive(Warp &warp, const BarrierRequest &request) {
  const std::size_t expected = request.threads ? *request.threads / warpSize : warps.size();
  if (request.id >= barriers.size() || expected == 0 || request.threads.value_or(0) % warpSize != 0)
    warp.fail(firstLane(warp.livingLanes()),
              "a barrier takes a number below 16, and a multiple of 32 threads");
  Barrier &barrier = barriers[request.id];
  if (!request.threads && warp.exitedLanes() != 0)
    diverge(warp, warp);
  if (barrier.arrivals == 0)
    barrier.request = request;
  else if (request.site != barrier.request.site && request.site && barrier.request.site)
    diverge(*barrier.waiting.front(), warp);

  if (request.threads)
    clock.arrive(warp.firstThread / warpSize, barrier.knowledge);
  barrier.threads += std::popcount(warp.livingLanes());
  barrier.votes += std::popcount(where(warp.exchange.flag, warp.livingLanes()));
  if (request.waits)
    barrier.waiting.push_back(&warp);
  else
    warp.leaveBarrier();
  if (++barrier.arrivals == expected)
    release(barrier);
}

void Grid::release(Barrier &barrier) {
  if (barrier.waiting.size() == warps.size())
    clock.passBarrier();
  for (Warp *warp : barrier.waiting) {
    if (barrier.waiting.size() < warps.size())
      clock.depart(warp->firstThread / warpSize, barrier.knowledge);
    warp->exchange.result.fill(barrier.votes);
    warp->exchange.flag.fill(barrier.votes == barrier.threads);
    warp->leaveBarrier();
  }
  barrier = {};
}

void Grid::checkThatAllExited() const {
  for (const Barrier &barrier : barriers) {
    if (barrier.waiting.empty())
      continue;
    const Warp &waiting = *barrier.waiting.front();
    if (barrier.request.threads)
      waiting.fail(firstLane(waiting.livingLanes()),
                   concat("divergent barrier: waits at barrier ", barrier.request.id, " for ",
                          *barrier.request.threads, " threads, but only ", barrier.threads,
                          " come"));
    for (const Warp &other : warps)
      if (std::ranges::find(barrier.waiting, &other) == barrier.waiting.end())
        diverge(waiting, other);
  }
}

void Grid::diverge(const Warp &waiting, const Warp &other) const {
  const Mask exited = other.exitedLanes();
  const int thread = other.firstThread + (exited != 0 ? firstLane(exited) : 0);
  waiting.fail(firstLane(waiting.livingLanes()),
               concat("divergent barrier: waits at a barrier, but ",
                      clock.describe(clock.blockStart() | thread),
                      exited != 0 ? " has exited" : " waits at another"));
}

} // namespace lowtune::emulator
