// The progress line of `tune`, on standard error.
#pragma once

#include "search/Session.h"

namespace lowtune {

/// A terminal gets one line that is rewritten; a log gets a line every few seconds.
class ProgressLine {
public:
  /// `missing` is, for each task, the trials that --trials still asks for. --time runs from
  /// `started`.
  ProgressLine(const SearchSettings &settings, std::vector<std::int64_t> missing, bool estimated,
           Clock::time_point started);
  ProgressLine(const ProgressLine &) = delete;
  ~ProgressLine() { clear(); }

  void update(std::size_t task, const TaskProgress &progress);
  /// Call it before printing anything else.
  void clear();

private:
  double secondsLeft() const;

  const SearchSettings &settings;
  std::vector<std::int64_t> missing;
  bool estimated, isTerminal, isShowing = false;
  std::int64_t done = 0;
  Clock::time_point started;
  std::optional<Clock::time_point> lastLogged;
};

} // namespace lowtune
