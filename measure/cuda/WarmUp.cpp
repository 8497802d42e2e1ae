#include "measure/cuda/WarmUp.h"

#include "measure/cuda/Stopwatch.h"

#include <cstdlib>
#include <utility>

namespace lowtune::cuda {

static bool isSteady(const GpuClocks &before, const GpuClocks &after) {
  const auto isClose = [](int then, int now) { return std::abs(now - then) <= 0.02 * then; };
  return isClose(before.smMhz, after.smMhz) && isClose(before.memoryMhz, after.memoryMhz);
}

void warmUp(const Nvml &nvml, double spellSeconds, const std::function<void()> &work) {
  constexpr int mostSpells = 10;
  constexpr double mostSeconds = 0.5;
  const Stopwatch total;
  std::optional<GpuClocks> clocks = nvml.read();
  for (int spells = 1;; ++spells) {
    const Stopwatch spell;
    do
      work();
    while (spell.seconds() < spellSeconds);
    const std::optional<GpuClocks> before = std::exchange(clocks, nvml.read());
    if (!before || !clocks || isSteady(*before, *clocks) || spells == mostSpells ||
        total.seconds() > mostSeconds)
      return;
  }
}

} // namespace lowtune::cuda
