// Names a task's winner. One fast timing among many is partly luck, so the fastest variants are
// timed again, taking turns with the default. The winner is then checked on harsh data.
#pragma once

#include "search/TaskSearch.h"

namespace lowtune {

/// The default, the fastest few and a winner so far, each code once, the least likely last.
std::vector<Trial> shortlist(const TaskSearch &search, const std::string &winner);

/// What the shortest finals among the whole shortlist would take, with the check on harsh data.
double secondsForFinals(const TaskSearch &search);

struct Allowance {
  /// Rounds beyond the fewest are timed while the outcome is open and these seconds last.
  double share = 0;
  /// Where even two finalists would take longer, the winner is left unconfirmed.
  double most = noLimit.count();
};

/// Does nothing where the winner is confirmed already or no trial has passed.
void holdFinals(TaskSearch &search, Allowance allowance);

} // namespace lowtune
