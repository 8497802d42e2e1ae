// The race check keeps two stamps for each byte. This holds it against a record of every access.
#include "measure/emulator/machine/Races.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace lowtune::emulator {
namespace {

struct Event {
  int block = 0, barriers = 0, warpBarriers = 0, thread = 0;
  AccessKind kind = AccessKind::Read;
  unsigned offset = 0, bytes = 0;
};

bool races(const Event &a, const Event &b) {
  const bool overlap = a.offset < b.offset + b.bytes && b.offset < a.offset + a.bytes;
  const bool sameWarp = a.thread / warpSize == b.thread / warpSize;
  const bool ordered = a.block == b.block && (a.barriers != b.barriers || a.thread == b.thread ||
                                              (sameWarp && a.warpBarriers != b.warpBarriers));
  return overlap && !ordered && (a.kind != b.kind || a.kind == AccessKind::Write);
}

/// Random accesses to 8 bytes by two blocks of two warps, in the order in which a Grid runs them.
class Scenario {
public:
  explicit Scenario(unsigned seed) : random(seed) {}

  void run() {
    for (now.block = 0; now.block < 2; ++now.block) {
      clock.startBlock(now.block);
      for (now.barriers = 0; now.barriers < 2; ++now.barriers) {
        runWarp(0);
        runWarp(warpSize);
        clock.passBarrier();
      }
    }
  }

  bool hasRace = false;

private:
  void runWarp(int first) {
    for (int round = 0; round < 3; ++round) {
      for (now.thread = first; now.thread < first + 2; ++now.thread)
        while (random() % (now.block == 0 ? 5 : 30) == 0)
          access();
      if (random() % 2 == 0) { // Otherwise the lanes only shuffle.
        clock.passWarpBarrier(first, ~0U);
        ++now.warpBarriers;
      }
    }
  }

  void access() {
    now.kind = std::array{AccessKind::Read, AccessKind::Read, AccessKind::Write,
                          AccessKind::AtomicUpdate}[random() % 4];
    now.bytes = 1 << random() % 3;
    now.offset = random() % 8 / now.bytes * now.bytes;
    const bool isRace = std::ranges::any_of(events, [&](const Event &e) { return races(e, now); });
    if (hasRace)
      return;
    hasRace = isRace;
    events.push_back(now);
    clock.switchTo(now.thread);
    bool isReported = false;
    try {
      history.access(now.kind, now.offset, now.bytes);
    } catch (const Fault &) {
      isReported = true;
    }
    EXPECT_EQ(isReported, isRace);
  }

  std::mt19937 random;
  Clock clock{{2}, {2 * warpSize}};
  Handovers handovers{clock};
  History history{"data", 8, /*isShared=*/false, clock, handovers};
  Event now;
  std::vector<Event> events;
};

TEST(Races, AreReportedExactlyWhenThereIsOne) {
  constexpr int scenarios = 20000;
  int racy = 0;
  for (int seed = 0; seed < scenarios && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario(seed);
    scenario.run();
    racy += scenario.hasRace;
  }
  EXPECT_GT(racy, scenarios / 10);
  EXPECT_LT(racy, scenarios * 9 / 10);
}

} // namespace
} // namespace lowtune::emulator
