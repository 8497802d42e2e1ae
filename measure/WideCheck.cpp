#include "measure/WideCheck.h"

#include "core/Compiler.h"
#include "core/reference/Wide.h"
#include "measure/CpuRunner.h"

#include <algorithm>

namespace lowtune {

static double operationsIn(const PlainLoops &loops) {
  const auto *task = std::get_if<Task>(&loops);
  return task ? task->operations : operationsOf(std::get<Program>(loops));
}

int drawsFor(const PlainLoops &loops) {
  constexpr double affordable = 2e9, most = 8;
  return static_cast<int>(std::clamp(affordable / std::max(operationsIn(loops), 1.0), 1.0, most));
}

RoundingErrors measureRounding(const Expectation &expectation, const PlainLoops &loops,
                               Draws draws) {
  // Scrambled rounding takes several times as long as the plain loops.
  constexpr double mostScrambled = 1e10;
  auto reference = [&](Rounding rounding) -> RunReference {
    Artifact artifact =
        std::visit([&](const auto &held) { return compileReference(held, rounding); }, loops);
    return [artifact = std::move(artifact)](HostBuffers &data) {
      makeCpuRunner()->run(artifact, data);
    };
  };
  std::vector<RunReference> plain{reference(Rounding::AsWritten)};
  if (expectation.subject.precision != Precision::Strict && operationsIn(loops) <= mostScrambled)
    plain.push_back(reference(Rounding::Scrambled));
  return measureRounding(expectation, plain, reference(Rounding::Wide),
                         draws == Draws::One ? 1 : drawsFor(loops));
}

} // namespace lowtune
