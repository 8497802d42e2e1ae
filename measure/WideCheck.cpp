#include "measure/WideCheck.h"

#include "core/Compiler.h"
#include "core/reference/Wide.h"
#include "measure/CpuRunner.h"

#include <algorithm>

namespace lowtune {

static RunReference onTheCpu(Artifact artifact) {
  return
      [artifact = std::move(artifact)](HostBuffers &data) { makeCpuRunner()->run(artifact, data); };
}

RoundingErrors measureRounding(const Expectation &expectation, const PlainLoops &loops) {
  constexpr double affordable = 2e9, mostDraws = 8;
  auto drawsFor = [&](double operations) {
    return static_cast<int>(std::clamp(affordable / std::max(operations, 1.0), 1.0, mostDraws));
  };
  if (const auto *task = std::get_if<Task>(&loops))
    return measureRounding(expectation, onTheCpu(compileReference(*task).artifact),
                           onTheCpu(compileWideReference(*task)), drawsFor(task->operations));
  const auto &program = std::get<Program>(loops);
  return measureRounding(expectation, onTheCpu(compileReference(program)),
                         onTheCpu(compileWideReference(program)), drawsFor(operationsOf(program)));
}

} // namespace lowtune
