#include "measure/emulator/model/Estimate.h"

#include "measure/emulator/model/Timeline.h"

#include <algorithm>
#include <cmath>

namespace lowtune::emulator {
namespace {

constexpr double launchMicros = 1.5;
constexpr double l1Latency = 30, blockStartCycles = 150;
constexpr double sectorBytes = 32, wavefrontBytes = 128, lanes = 32, schedulers = 4;
constexpr double integerLanes = 64, specialLanes = 16;
/// One multiprocessor can take two sectors a cycle from L2, but all together only one each.
constexpr double l2SectorsPerCycle = 2, sharedL2SectorsPerCycle = 1;
constexpr double dramEfficiency = 0.9;
/// Nearly a maximum, since a timeline already shows what fails to overlap.
constexpr double asyncNorm = 16;

/// Work that overlaps takes a little longer than its largest part. Unlike a maximum this lets the
/// smaller parts tell two variants apart.
double overlap(double norm, std::initializer_list<double> times) {
  double sum = 0;
  for (const double time : times)
    sum += std::pow(time, norm);
  return std::pow(sum, 1 / norm);
}

double overflowShare(double demand, double capacity) {
  return demand > capacity ? 1 - capacity / demand : 0;
}

bool isAsynchronous(const Counts &counts) { return counts.timelineCycles > 0; }

struct CacheTraffic {
  double l2LoadSectors, dramBytes;
};

CacheTraffic cacheTraffic(const Card &card, const LaunchWork &work, double resident) {
  const Counts &counts = work.counts;
  // A block finds a sector in L1 again, unless the resident blocks have too many in use at once.
  const double l1Bytes = std::max(card.l1KiB * 1024 - resident * work.sharedBytes, 8192.0);
  const double liveBytes = resident * sectorBytes * counts.liveSectors / counts.blocks;
  const double repeats = std::max(counts.loadSectors - counts.distinctLoadSectors, 0.0);
  // The stages of an asynchronous kernel do not stay in L1.
  const double l2Sectors = isAsynchronous(counts) ? counts.loadSectors + counts.bulkLoadSectors
                                                  : counts.distinctLoadSectors +
                                                        repeats * overflowShare(liveBytes, l1Bytes);
  // What blocks share comes from DRAM once if it fits in L2. If not, only the blocks that run
  // together share it: as they were seen to, or as the rows and columns of a square of tiles do.
  const double together = std::min(counts.blocks, resident * card.multiprocessors);
  const double sharedBytes =
      sectorBytes * (counts.distinctLoadSectors + counts.distinctStoreSectors +
                     counts.bulkLoadSectors + counts.bulkStoreSectors) -
      work.footprintBytes;
  const double sharing = work.sharing > 0 ? work.sharing : std::sqrt(together);
  return {l2Sectors,
          work.footprintBytes +
              sharedBytes / sharing * overflowShare(work.footprintBytes, card.l2MiB * (1 << 20))};
}

// The next three give the cycles of the whole grid, as if it ran on one multiprocessor.

double arithmeticCycles(const Card &card, const LaunchWork &work, const Calibration &fitted) {
  const Counts &counts = work.counts;
  return fitted.arithmetic *
         std::max({(counts.instructions() + work.spillRequests) / schedulers,
                   counts.fp32 * lanes / card.fp32, counts.fp64 * lanes / card.fp64,
                   counts.integer * lanes / integerLanes,
                   fitted.special * counts.special * lanes / specialLanes});
}

/// Shared and global requests pass through the same load-store unit, and the same banks.
double l1Cycles(const Card &card, const LaunchWork &work, const Calibration &fitted) {
  const Counts &counts = work.counts;
  const double others =
      counts.shuffles + counts.localRequests + fitted.requestsPerSpill * work.spillRequests;
  const double requests = counts.sharedRequests + counts.globalRequests + others;
  const double wavefronts = counts.sharedWavefronts + counts.globalWavefronts + others;
  return std::max(fitted.requests * requests * lanes / card.loadStoreLanes,
                  fitted.wavefronts * wavefronts * wavefrontBytes / card.l1BytesPerCycle);
}

/// If nothing but its dependences held each block up.
double latencyCycles(const Card &card, const LaunchWork &work, const CacheTraffic &traffic,
                     const Calibration &fitted) {
  const Counts &counts = work.counts;
  if (isAsynchronous(counts))
    return counts.timelineCycles;
  const double misses = std::min(counts.loadRounds, traffic.l2LoadSectors);
  const double fromDram =
      std::min(traffic.dramBytes / (sectorBytes * std::max(traffic.l2LoadSectors, 1.0)), 1.0);
  return fitted.dependences * (counts.chainCycles + counts.loadRounds * l1Latency) +
         fitted.misses * misses * std::lerp(card.l2Latency, card.dramLatency, fromDram);
}

} // namespace

double estimateMicros(const Card &card, const LaunchWork &work, const Calibration &fitted) {
  const Counts &counts = work.counts;
  // The kernel ends when the multiprocessor with the most blocks does.
  const double blocks = std::ceil(std::round(counts.blocks) / card.multiprocessors);
  const double resident = std::min(blocks, work.residentBlocks);
  const CacheTraffic traffic = cacheTraffic(card, work, resident);
  const double l2Sectors = traffic.l2LoadSectors + counts.storeSectors + counts.bulkStoreSectors;
  const double l1 = l1Cycles(card, work, fitted);

  const double tensor = counts.tensorMultiplyAdds / card.tensor +
                        counts.warpgroupMultiplyAdds / warpgroupMultiplyAddsPerCycle;
  const double banks = l1 + counts.asyncWavefronts * wavefrontBytes / card.l1BytesPerCycle;
  const double unitNorm = isAsynchronous(counts) ? asyncNorm : fitted.unitNorm;
  const double waveNorm = isAsynchronous(counts) ? asyncNorm : fitted.waveNorm;
  const double busy =
      overlap(unitNorm, {arithmeticCycles(card, work, fitted), tensor, banks,
                         l2Sectors / l2SectorsPerCycle, counts.blocks * blockStartCycles}) /
      counts.blocks;
  const double latency = latencyCycles(card, work, traffic, fitted) / counts.blocks;
  auto wave = [&](double size) {
    return size > 0 ? work.imbalance * overlap(waveNorm, {size * busy, latency}) : 0;
  };
  const double waves =
      std::floor(blocks / resident) * wave(resident) + wave(std::fmod(blocks, resident));

  constexpr double cardNorm = 4;
  const double cycles =
      overlap(cardNorm, {waves, counts.atomicReplays,
                         l2Sectors / (sharedL2SectorsPerCycle * card.multiprocessors),
                         traffic.dramBytes / (dramEfficiency * card.dramGBps) * card.gigahertz}) +
      fitted.exposedShare * l1 * blocks / counts.blocks;
  const double micros = launchMicros + cycles / card.gigahertz / 1000;
  if (!work.longestBlock)
    return micros;
  const LaunchWork alone{.counts = *work.longestBlock,
                         .footprintBytes = sectorBytes * (work.longestBlock->distinctLoadSectors +
                                                          work.longestBlock->distinctStoreSectors),
                         .sharedBytes = work.sharedBytes};
  return std::max(micros, estimateMicros(card, alone, fitted));
}

} // namespace lowtune::emulator
