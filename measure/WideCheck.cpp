#include "measure/WideCheck.h"

#include "core/Compiler.h"
#include "core/reference/Wide.h"
#include "measure/CpuRunner.h"

#include <algorithm>

namespace lowtune {

RoundingErrors measureRounding(const Expectation &expectation, const PlainLoops &loops) {
  // Scrambled rounding takes several times as long as the plain loops.
  constexpr double affordable = 2e9, mostDraws = 8, mostScrambled = 1e10;
  auto reference = [&](Rounding rounding) -> RunReference {
    Artifact artifact =
        std::visit([&](const auto &held) { return compileReference(held, rounding); }, loops);
    return [artifact = std::move(artifact)](HostBuffers &data) {
      makeCpuRunner()->run(artifact, data);
    };
  };
  const auto *task = std::get_if<Task>(&loops);
  const double operations = task ? task->operations : operationsOf(std::get<Program>(loops));
  std::vector<RunReference> plain{reference(Rounding::AsWritten)};
  if (expectation.subject.precision != Precision::Strict && operations <= mostScrambled)
    plain.push_back(reference(Rounding::Scrambled));
  const double draws = std::clamp(affordable / std::max(operations, 1.0), 1.0, mostDraws);
  return measureRounding(expectation, plain, reference(Rounding::Wide), static_cast<int>(draws));
}

} // namespace lowtune
