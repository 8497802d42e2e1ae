// The cards that times are estimated for.
#pragma once

#include <span>
#include <string_view>

namespace lowtune::emulator {

struct Card {
  std::string_view name;
  int sm;
  double multiprocessors, gigahertz;
  double dramGBps, l2MiB, l1KiB; ///< L1 includes the shared memory.
  double fp32, fp64, tensor; ///< Multiply-adds for each cycle and multiprocessor; f16 for the last.
  double l1BytesPerCycle, loadStoreLanes;
  double l2Latency, dramLatency; ///< In cycles.
};

std::span<const Card> knownCards();

/// The first card of that architecture, or of the nearest older one.
const Card &cardFor(int sm);

} // namespace lowtune::emulator
