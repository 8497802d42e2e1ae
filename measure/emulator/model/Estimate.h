// From the counts of one launch to its time on a card. docs/estimate.md describes the model.
#pragma once

#include "measure/emulator/Counts.h"
#include "measure/emulator/model/Cards.h"

#include <optional>

namespace lowtune::emulator {

struct LaunchWork {
  Counts counts; ///< Of the whole grid.
  double footprintBytes = 0;
  double residentBlocks = 1;
  double sharedBytes = 0; ///< Of one block.
  double spillRequests = 0;
  /// Where all blocks run at once: the longest one's time, over the mean.
  double imbalance = 1;
  /// Of the blocks that run together, how many load the same bytes in bulk; 0 if not known.
  double sharing = 0;
  /// Where blocks differ as the tiles of a wavefront do, of which some are empty.
  std::optional<Counts> longestBlock = {};
};

/// What a card's data sheet does not tell. `gpu_calibrate` fits these to recorded times.
struct Calibration {
  // Factors on the cycles that the data sheet gives.
  double arithmetic = 1.16, special = 0.66, requests = 1.11, wavefronts = 0.91;
  double dependences = 1.85, misses = 0.48;
  double requestsPerSpill = 5.22;
  double exposedShare = 0.09; ///< Of L1's cycles, which no other work hides.
  /// Times that overlap are added as a p-norm: those of a multiprocessor's units, and its busy time
  /// and its latency.
  double unitNorm = 4.12, waveNorm = 1.93;
};

double estimateMicros(const Card &card, const LaunchWork &work, const Calibration &fitted = {});

} // namespace lowtune::emulator
