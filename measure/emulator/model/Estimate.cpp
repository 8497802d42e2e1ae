#include "measure/emulator/model/Estimate.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lowtune::emulator {
namespace {

/// Round figures for a typical card of an architecture. None is calibrated against a real one.
struct Card {
  int sm;
  double multiprocessors, gigahertz, dramGBps, l2GBps, l2MiB, l1KiB;
  double fp32, fp64, tensor; ///< Multiply-adds for each cycle and multiprocessor.
};

constexpr std::array<Card, 7> cards{{
    {75, 40, 1.5, 280, 1200, 4, 96, 64, 2, 512},
    {80, 108, 1.4, 1400, 4000, 40, 192, 64, 32, 1024},
    {86, 72, 1.7, 540, 2000, 6, 128, 128, 2, 512},
    {89, 142, 2.5, 780, 4500, 96, 128, 128, 2, 512},
    {90, 132, 1.75, 3000, 5500, 50, 256, 128, 64, 1400},
    {100, 148, 1.9, 7000, 12000, 126, 256, 128, 64, 2048},
    {120, 170, 2.4, 1600, 6000, 96, 128, 128, 2, 512},
}};

constexpr double launchMicros = 1.5;
constexpr double l1Latency = 30, l2Latency = 250, dramLatency = 600; // Cycles.
constexpr double blockStartCycles = 150;
constexpr double sectorBytes = 32, lanes = 32, schedulers = 4;
constexpr double integerLanes = 64, specialLanes = 16, l2SectorsPerCycle = 2;

const Card &cardOf(int sm) {
  const Card *nearest = cards.data();
  for (const Card &card : cards)
    if (card.sm <= sm)
      nearest = &card;
  return *nearest;
}

/// Work that overlaps takes a little longer than its largest part. Unlike a maximum this lets the
/// smaller parts tell two variants apart.
double overlap(std::initializer_list<double> times) {
  double sum = 0;
  for (const double time : times)
    sum += std::pow(time, 4);
  return std::pow(sum, 0.25);
}

double overflowShare(double demand, double capacity) {
  return demand > capacity ? 1 - capacity / demand : 0;
}

struct CacheTraffic {
  double l2LoadSectors, dramBytes;
};

CacheTraffic cacheTraffic(const Card &card, const LaunchWork &work, double resident) {
  const Counts &counts = work.counts;
  // A block finds a sector in L1 again, unless the resident blocks have too many in use at once.
  const double l1Bytes = std::max(card.l1KiB * 1024 - resident * work.sharedBytes, 8192.0);
  const double liveBytes = resident * sectorBytes * counts.liveSectors / counts.blocks;
  const double repeats = std::max(counts.loadSectors - counts.distinctLoadSectors, 0.0);
  // What blocks share comes from DRAM once if it fits in L2. If not, only the blocks that run
  // together share it, as the rows and columns of a square of tiles do.
  const double together = std::min(counts.blocks, resident * card.multiprocessors);
  const double sharedBytes =
      sectorBytes * (counts.distinctLoadSectors + counts.distinctStoreSectors) -
      work.footprintBytes;
  return {counts.distinctLoadSectors + repeats * overflowShare(liveBytes, l1Bytes),
          work.footprintBytes + sharedBytes / std::sqrt(together) *
                                    overflowShare(work.footprintBytes, card.l2MiB * (1 << 20))};
}

/// The cycles that one block keeps the busiest units of a multiprocessor occupied.
double busyCycles(const Card &card, const LaunchWork &work, const CacheTraffic &traffic) {
  const Counts &counts = work.counts;
  const double units =
      std::max({(counts.instructions() + work.spillRequests) / schedulers,
                counts.fp32 * lanes / card.fp32, counts.fp64 * lanes / card.fp64,
                counts.integer * lanes / integerLanes, counts.special * lanes / specialLanes});
  const double l1 = counts.globalLines + counts.sharedWavefronts + counts.localRequests +
                    counts.shuffles + work.spillRequests;
  return overlap({units, counts.tensorMultiplyAdds / card.tensor, l1,
                  (traffic.l2LoadSectors + counts.storeSectors) / l2SectorsPerCycle,
                  counts.blocks * blockStartCycles}) /
         counts.blocks;
}

/// The cycles that one block would take if nothing but its dependences held it up.
double latencyCycles(const LaunchWork &work, const CacheTraffic &traffic) {
  const Counts &counts = work.counts;
  const double misses = std::min(counts.loadRounds, traffic.l2LoadSectors);
  const double fromDram =
      std::min(traffic.dramBytes / (sectorBytes * std::max(traffic.l2LoadSectors, 1.0)), 1.0);
  return (counts.chainCycles + counts.loadRounds * l1Latency +
          misses * std::lerp(l2Latency, dramLatency, fromDram)) /
         counts.blocks;
}

/// The cycles of one block that no other work hides. Without them, every variant that is bound by
/// DRAM or by arithmetic would look the same, however many requests it makes.
double exposedCycles(const LaunchWork &work) {
  constexpr double perRequest = 1, perUnusedSector = 0.5, perSpill = 8;
  const Counts &counts = work.counts;
  const double unusedSectors =
      (counts.loadSectors + counts.storeSectors) * (1 - counts.sectorUse());
  return (perRequest * counts.globalRequests + perUnusedSector * unusedSectors +
          perSpill * work.spillRequests) /
         counts.blocks;
}

} // namespace

double estimateMicros(int sm, const LaunchWork &work) {
  const Card &card = cardOf(sm);
  const Counts &counts = work.counts;
  // The kernel ends when the multiprocessor with the most blocks does.
  const double blocks = std::ceil(std::round(counts.blocks) / card.multiprocessors);
  const double resident = std::min<double>(blocks, work.residentBlocks);
  const CacheTraffic traffic = cacheTraffic(card, work, resident);
  const double busy = busyCycles(card, work, traffic), latency = latencyCycles(work, traffic);
  auto wave = [&](double size) { return size > 0 ? std::hypot(size * busy, latency) : 0; };
  const double cycles =
      std::floor(blocks / resident) * wave(resident) + wave(std::fmod(blocks, resident));
  const double nanos =
      overlap({cycles / card.gigahertz, counts.atomicReplays / card.gigahertz,
               sectorBytes * (traffic.l2LoadSectors + counts.storeSectors) / card.l2GBps,
               traffic.dramBytes / card.dramGBps});
  return launchMicros + (nanos + blocks * exposedCycles(work) / card.gigahertz) / 1000;
}

} // namespace lowtune::emulator
