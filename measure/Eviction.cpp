#include "measure/Eviction.h"

#include "core/Target.h"

#include <algorithm>
#include <array>
#include <set>

namespace lowtune {

std::vector<int> buffersToEvict(const Plan &plan, std::span<const int> cold) {
  std::set<int> all(cold.begin(), cold.end());
  traverse(plan.onceSteps(), {.launch = [&](const Launch &launch) {
             if (std::ranges::any_of(launch.buffers, [&](int b) { return all.contains(b); }))
               for (const int buffer : launch.buffers)
                 if (plan.buffers[buffer].isPrepared)
                   all.insert(buffer);
           }});
  std::set<int> used;
  traverse(plan.callSteps(), {.launch = [&](const Launch &launch) {
             for (const int buffer : launch.buffers)
               if (all.contains(buffer))
                 used.insert(buffer);
           }});
  return {used.begin(), used.end()};
}

/// A LowtuneShareFunction, whose one buffer is the regions and whose one counter the shares.
static void evictShare(void *const *buffers, const std::int64_t *shares, std::int64_t share) {
  constexpr std::int64_t lineBytes = 64;
  // The older instruction waits for each line before it starts on the next.
  static const bool overlaps = hostTarget().cpu.features.find("+clflushopt") != std::string::npos;
  for (const std::span<const std::byte> region : *static_cast<const Regions *>(buffers[0])) {
    const std::int64_t lines = (std::ssize(region) + lineBytes - 1) / lineBytes;
    const std::int64_t end = lines * (share + 1) / *shares;
    for (std::int64_t line = lines * share / *shares; line < end; ++line) {
      const std::byte *const address = region.data() + line * lineBytes;
      if (overlaps)
        asm volatile("clflushopt (%0)" : : "r"(address) : "memory");
      else
        __builtin_ia32_clflush(address);
    }
  }
  __builtin_ia32_mfence();
}

void evict(const Regions &regions, LowtuneTeam &team) {
  if (regions.empty())
    return;
  const std::array<void *, 1> buffers{const_cast<Regions *>(&regions)};
  const std::int64_t shares = std::max(team.members, 1);
  if (shares > 1)
    lowtuneRunShares(&team, {evictShare, team.members}, buffers.data(), &shares);
  else
    evictShare(buffers.data(), &shares, 0);
}

} // namespace lowtune
