#include "measure/emulator/machine/Handovers.h"

namespace lowtune::emulator {

void Handovers::startBlock() {
  fences.clear();
  acquires.clear();
}

void Handovers::fence() { fences[clock.thread()] = clock.tick(); }

void Handovers::read(Address flag) {
  if (const auto found = releases.find(flag); found != releases.end())
    acquires[{flag, clock.thread()}] = {clock.now(), found->second.size()};
}

void Handovers::write(Address flag) {
  if (const auto fence = fences.find(clock.thread()); fence != fences.end())
    releases[flag].push_back(
        {clock.blockStart(), clock.lastBarrier(), fence->second, clock.thread()});
}

bool Handovers::orders(Stamp earlier) const {
  const int thread = earlier & stamps::thread;
  for (const auto &[key, acquire] : acquires) {
    if (!clock.precedes(acquire.stamp))
      continue;
    const std::vector<Release> &seen = releases.at(key.first);
    for (std::size_t i = acquire.releasesSeen; i-- > 0;)
      if (earlier >= seen[i].blockStart &&
          (earlier < seen[i].barrier || (thread == seen[i].thread && earlier < seen[i].fence)))
        return true;
  }
  return false;
}

} // namespace lowtune::emulator
