#include "cli/Progress.h"

#include "cli/Duration.h"

#include <iostream>
#include <numeric>
#include <unistd.h>
#include <utility>

namespace lowtune {

ProgressLine::ProgressLine(const SearchSettings &settings, std::vector<std::int64_t> missing,
                   bool estimated, Clock::time_point started)
    : settings(settings), missing(std::move(missing)), estimated(estimated),
      isTerminal(isatty(STDERR_FILENO)), started(started) {}

double ProgressLine::secondsLeft() const {
  const double spent = secondsSince(started);
  double left = settings.time.value_or(noLimit).count() - spent;
  if (settings.trials)
    left = std::min(left, std::accumulate(missing.begin(), missing.end(), 0.0) * spent / done);
  return std::max(left, 0.0);
}

void ProgressLine::update(std::size_t task, const TaskProgress &progress) {
  constexpr double logEvery = 5;
  ++done;
  missing[task] = std::max<std::int64_t>(0, missing[task] - 1);
  if (!isTerminal && lastLogged && secondsSince(*lastLogged) < logEvery)
    return;
  lastLogged = Clock::now();
  std::string line = concat("task ", task + 1, "/", missing.size(), "  trial ", progress.trials,
                            settings.trials ? concat("/", *settings.trials) : "");
  if (progress.bestMicros)
    line += concat("  best ", formatMicros(*progress.bestMicros), estimated ? " (estimated)" : "");
  line += "  ETA " + formatSeconds(secondsLeft());
  std::cerr << (isTerminal ? "\r\x1b[K" + line : line + "\n");
  isShowing = isTerminal;
}

void ProgressLine::clear() {
  if (std::exchange(isShowing, false))
    std::cerr << "\r\x1b[K";
}

} // namespace lowtune
