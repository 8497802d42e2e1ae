#include "measure/emulator/machine/Clock.h"

#include "core/Error.h"

#include <algorithm>

namespace lowtune::emulator {

Dim3 coordinatesOf(std::int64_t index, const Dim3 &extents) {
  return {index % extents.x, index / extents.x % extents.y, index / extents.x / extents.y};
}

void Clock::startBlock(std::int64_t index) {
  passBarrier();
  start = phase;
  blockStarts.emplace_back(start, index);
}

void Clock::arrive(int warp, Knowledge &shared) {
  known[warp][warp] = tick();
  std::ranges::transform(shared, known[warp], shared.begin(), std::ranges::max);
}

void Clock::depart(int warp, const Knowledge &shared) {
  hasPartialBarriers = true;
  std::ranges::transform(shared, known[warp], known[warp].begin(), std::ranges::max);
}

void Clock::passWarpBarrier(int firstThread, Mask members) {
  hasPartialBarriers = true;
  synced.resize(block.count());
  tick();
  Lanes<Stamp> joined{};
  for (const int lane : LanesOf{members}) {
    std::ranges::transform(joined, synced[firstThread + lane], joined.begin(), std::ranges::max);
    joined[lane] = phase;
  }
  for (const int lane : LanesOf{members})
    synced[firstThread + lane] = joined;
}

bool Clock::precedesByPartialBarrier(Stamp earlier) const {
  const int warp = thread() / warpSize, other = (earlier & stamps::thread) / warpSize;
  return earlier < known[warp][other] ||
         (warp == other && !synced.empty() && earlier < synced[thread()][earlier % warpSize]);
}

std::string Clock::describe(Stamp stamp) const {
  const auto next =
      std::ranges::partition_point(blockStarts, [&](const auto &at) { return at.first <= stamp; });
  auto text = [](const Dim3 &at) { return concat("(", at.x, ", ", at.y, ", ", at.z, ")"); };
  return concat("block ", text(coordinatesOf(std::prev(next)->second, grid)), ", thread ",
                text(coordinatesOf(stamp & stamps::thread, block)));
}

} // namespace lowtune::emulator
