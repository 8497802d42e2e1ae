// Judges a contest from rounds in which its two sides took turns.
#pragma once

#include "lowtune/values/Contest.h"

#include <functional>
#include <vector>

namespace lowtune {

/// A time of each side for every round.
struct Rounds {
  std::vector<double> incumbent, challenger;

  int count() const { return static_cast<int>(incumbent.size()); }
  /// Whether more rounds are unlikely to change the verdict. A wide margin settles it early.
  bool isSettled() const;
  /// Fills in the times and the verdict. A challenger is faster only where the rounds agree on
  /// that, and by a margin that grows as they get fewer. One round is an estimate.
  void judge(Contest &contest) const;
};

/// Calls both, and the one that went second in the last round first.
void takeTurns(int round, const std::function<void()> &one, const std::function<void()> &other);

} // namespace lowtune
