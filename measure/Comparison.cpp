#include "measure/Comparison.h"

namespace lowtune {

Comparison compareRounds(const std::vector<double> &tuned, const std::vector<double> &allDefault) {
  Comparison result{.rounds = static_cast<int>(tuned.size()),
                    .tunedMicros = median(tuned),
                    .defaultMicros = median(allDefault),
                    .tunedInterval = medianInterval(tuned),
                    .defaultInterval = medianInterval(allDefault)};
  const Interval ratio = pairedRatio(tuned, allDefault).interval;
  if (ratio.high < 1 && result.tunedMicros < result.defaultMicros)
    result.verdict = Comparison::Verdict::Faster;
  if (ratio.low > 1 && result.tunedMicros > result.defaultMicros)
    result.verdict = Comparison::Verdict::Slower;
  return result;
}

} // namespace lowtune
