// What was measured inside a whole program to make one choice. See docs/alternatives.md.
#pragma once

#include "lowtune/values/Results.h"

#pragma GCC visibility push(default)
namespace lowtune {

/// Two forms of a program, timed in turns. The challenger takes over only if it is the faster.
struct Contest {
  struct Side {
    std::string config; ///< A line of alternatives, or else a config of the task.
    double micros = 0;  ///< Of a call, or else of the task's launches in a call.
    std::optional<Interval> interval = {}; ///< Absent for an estimate.
  };

  /// Empty between two partitions. Otherwise it is a close call between finalists of this task.
  std::string taskKey = {};
  Side incumbent = {}, challenger = {};
  Comparison::Verdict verdict = Comparison::Verdict::Tie; ///< On the challenger.
  int rounds = 0;                                         ///< 0 where nothing was timed.
  std::string failure = {};                               ///< Why the challenger was not timed.
  std::int64_t run = 0;

  // Between partitions:
  /// By key, the config of each task that had a winner. The others had their defaults.
  std::map<std::string, std::string> winners = {};
  bool isLoserTuned = false; ///< Each of its tasks had a winner.
  std::string codeHash = {}; ///< Of both programs.

  bool isWon() const { return verdict == Comparison::Verdict::Faster; }
  const Side &victor() const { return isWon() ? challenger : incumbent; }
  const Side &loser() const { return isWon() ? incumbent : challenger; }
  /// "faster", "tie", "slower" or "failed".
  const char *outcome() const { return rounds > 0 ? nameOf(verdict) : "failed"; }
};

} // namespace lowtune
#pragma GCC visibility pop
