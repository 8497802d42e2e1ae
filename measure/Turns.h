// Times variants of one task on the CPU in turns of a fraction of a millisecond.
//
// A core that shares its host flips between two speeds many times a second. One after another,
// variants meet different speeds. In short turns they meet the same, which cancels in their ratio:
//
//   speed        fast fast fast slow slow slow slow fast
//   in a row     a    a    a    a    b    b    b    b       medians 80 and 100, though a = b
//   in turns     a b  a b  a b  a b  a b  a b  a b  a b     every pair has the ratio 1
#pragma once

#include "measure/Runner.h"

namespace lowtune {

struct TurnsPolicy {
  /// Its samples are for each variant, and its seconds for all. Only the first can be hopeless, and
  /// the others then get no samples.
  TimingPolicy timing;
  /// Sampling ends at the fewest samples if the first takes this many times as long as the last.
  std::optional<double> outclassedRatio = {};
};

/// The variants share their threads and the task's buffers, and each gets as many samples.
/// `coldBuffers` are evicted before each execution: see Task::coldBuffers.
std::vector<Timing> timeOnCpu(std::span<const Artifact> variants, const HostBuffers &buffers,
                              const TurnsPolicy &policy, std::span<const int> coldBuffers = {});

} // namespace lowtune
