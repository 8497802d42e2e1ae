// From the counts of one launch to its time on a nominal card.
#pragma once

#include "measure/emulator/Counts.h"

namespace lowtune::emulator {

struct LaunchWork {
  Counts counts; ///< Of the whole grid.
  double footprintBytes = 0;
  double residentBlocks = 1;
  double sharedBytes = 0; ///< Of one block.
  double spillRequests = 0;
};

double estimateMicros(int sm, const LaunchWork &work);

} // namespace lowtune::emulator
