#include "core/Arena.h"

#include <algorithm>

namespace lowtune {
namespace {

/// The first and last top-level step that uses a buffer. A host loop is one step, since a value may
/// pass from one iteration to the next.
struct Lifetime {
  std::int64_t first = INT64_MAX, last = -1;
  bool overlaps(Lifetime other) const { return first <= other.last && other.first <= last; }
};

std::vector<Lifetime> lifetimesOf(const Plan &plan) {
  std::vector<Lifetime> lifetimes(plan.buffers.size());
  for (std::int64_t step = 0; step < std::ssize(plan.steps); ++step) {
    const auto use = [&](const std::vector<int> &buffers) {
      for (const int buffer : buffers)
        lifetimes[buffer] = {std::min(lifetimes[buffer].first, step), step};
    };
    const auto launch = [&](const Launch &launch) { use(launch.buffers); };
    const auto repeat = [&](const Repeat &repeat, const auto &visitBody) {
      use(repeat.controlBuffers());
      visitBody();
    };
    traverse({&plan.steps[step], 1}, {launch, repeat});
  }
  for (std::size_t i = 0; i < lifetimes.size(); ++i)
    if (plan.buffers[i].role != BufferRole::Temporary || plan.buffers[i].isPrepared)
      lifetimes[i] = {0, std::ssize(plan.steps)};
  return lifetimes;
}

struct Placed {
  std::int64_t begin, end;
  Lifetime lifetime;
};

/// `placed` is sorted by offset.
std::int64_t firstGap(const std::vector<Placed> &placed, std::int64_t bytes, Lifetime lifetime) {
  std::int64_t offset = 0;
  for (const Placed &other : placed) {
    if (offset + bytes <= other.begin)
      break;
    if (other.lifetime.overlaps(lifetime))
      offset = std::max(offset, other.end);
  }
  return offset;
}

} // namespace

Arena layOutArena(const Plan &plan, std::int64_t alignment,
                  const std::function<bool(const Buffer &)> &holds) {
  std::vector<int> order;
  for (int i = 0; i < std::ssize(plan.buffers); ++i)
    if (holds(plan.buffers[i]))
      order.push_back(i);
  // Largest first: small buffers fill the gaps that large ones leave.
  std::ranges::sort(order, {}, [&](int i) { return std::pair(-plan.buffers[i].bytes(), i); });

  const std::vector<Lifetime> lifetimes = lifetimesOf(plan);
  Arena arena;
  arena.offsets.resize(plan.buffers.size());
  std::vector<Placed> placed;
  for (int i : order) {
    const std::int64_t bytes = (plan.buffers[i].bytes() + alignment - 1) / alignment * alignment;
    const std::int64_t offset = firstGap(placed, bytes, lifetimes[i]);
    placed.insert(std::ranges::upper_bound(placed, offset, {}, &Placed::begin),
                  {offset, offset + bytes, lifetimes[i]});
    arena.offsets[i] = offset;
    arena.bytes = std::max(arena.bytes, offset + bytes);
  }
  return arena;
}

} // namespace lowtune
