// Profiles assembled programs on one bench. Each roof is measured once.
#pragma once

#include "measure/Bench.h"

namespace lowtune {

class CallProfiler {
public:
  struct Effort {
    TimingPolicy timing;
    Seconds limit = noLimit;
    bool withRoofs = true;
  };

  explicit CallProfiler(Bench &bench) : bench(bench) {}

  /// `artifact` is what `assemble` made of the program. Throws VariantFailure where that fails, and
  /// only notes it where the roofs cannot be measured.
  CallProfile profile(const Program &program, const Artifact &artifact, const DataRecipe &data,
                      const Effort &effort);

private:
  /// Of just these working sets.
  std::optional<Roofs> roofsFor(const std::vector<std::int64_t> &workingSets);

  Bench &bench;
  std::optional<Roofs> known = Roofs(); ///< Absent once the probes have failed.
};

} // namespace lowtune
