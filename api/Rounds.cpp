#include "api/Rounds.h"

#include "db/Ties.h"
#include "measure/Comparison.h"

namespace lowtune {

bool Rounds::isSettled() const {
  // The interval of twelve rounds leaves out two at each end.
  constexpr int mostRounds = 12, mostLosses = 2;
  constexpr double hopeless = 1.5, wide = 1.08;
  if (count() < 2)
    return false;
  int losses = 0;
  for (int round = 0; round < count(); ++round)
    losses += challenger[round] >= incumbent[round];
  if (losses > mostLosses)
    return true;
  const Interval ratio = pairedRatio(challenger, incumbent).interval;
  if (count() < fewestRounds)
    return ratio.low > hopeless;
  if (count() < usualRounds)
    return ratio.high * wide < 1;
  return count() >= mostRounds || ratio.high < 1 || ratio.low * negligibleRatio > 1;
}

void Rounds::judge(Contest &contest) const {
  constexpr double ofFewRounds = 1.03;
  const Comparison times = compareRounds(challenger, incumbent);
  const bool isEstimate = count() == 1;
  contest.rounds = count();
  contest.incumbent.micros = times.defaultMicros;
  contest.challenger.micros = times.tunedMicros;
  if (!isEstimate) {
    contest.incumbent.interval = times.defaultInterval;
    contest.challenger.interval = times.tunedInterval;
  }
  const double margin = isEstimate || count() >= usualRounds ? negligibleRatio : ofFewRounds;
  const bool isNarrow = times.verdict == Comparison::Verdict::Faster &&
                        pairedRatio(challenger, incumbent).value * margin > 1;
  contest.verdict = isNarrow ? Comparison::Verdict::Tie : times.verdict;
}

void takeTurns(int round, const std::function<void()> &one, const std::function<void()> &other) {
  (round % 2 == 0 ? one : other)();
  (round % 2 == 0 ? other : one)();
}

} // namespace lowtune
