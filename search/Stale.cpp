#include "search/Stale.h"

#include "search/Nearest.h"

#include <algorithm>
#include <array>

namespace lowtune {
namespace {

using Outcome = RecheckedWinner::Outcome;

std::vector<Winner> staleWinners(const Database &database, const Setup &setup,
                                 const std::string &taskKey) {
  std::vector<Winner> winners = database.winners(taskKey);
  std::erase_if(winners, [&](const Winner &old) { return !isStale(wantedFor(setup), old.setup); });
  return winners;
}

/// As today's space prints it, with any knobs that it has gained. Throws InputError.
std::string legalLine(const Space &space, const std::string &line) {
  const Config config = space.parse(line);
  if (const std::optional<std::string> why = space.whyIllegal(config))
    throw InputError(*why);
  return space.print(config);
}

void fail(RecheckedWinner &rechecked, FailureKind kind, const std::string &reason) {
  rechecked.outcome = Outcome::Failed;
  rechecked.failure = kind;
  rechecked.reason = reason;
}

void judge(RecheckedWinner &rechecked, const Space &space, const std::vector<Trial> &trials) try {
  const auto trial =
      std::ranges::find(trials, legalLine(space, rechecked.former.config), &Trial::config);
  if (trial == trials.end()) {
    rechecked.reason = "the run ended before it was tried";
  } else if (trial->failure) {
    fail(rechecked, *trial->failure, trial->reason);
  } else {
    const bool isKept = rechecked.winner && rechecked.winner->codeHash == trial->codeHash;
    rechecked.outcome = isKept ? Outcome::Kept : Outcome::Replaced;
    rechecked.micros = isKept ? rechecked.winner->micros : trial->times.micros;
  }
} catch (const InputError &error) {
  fail(rechecked, FailureKind::Illegal, error.what());
}

} // namespace

const char *nameOf(Outcome outcome) {
  return std::array{"kept", "replaced", "failed", "untried"}.at(static_cast<int>(outcome));
}

std::vector<std::string> staleConfigs(const Database &database, const Setup &setup,
                                      const std::string &taskKey, const Space &space) {
  std::vector<std::string> lines;
  for (const Winner &winner : staleWinners(database, setup, taskKey))
    if (const std::optional<Config> config = nearestConfig(space, winner.config))
      if (std::string line = space.print(*config); std::ranges::count(lines, line) == 0)
        lines.push_back(std::move(line));
  return lines;
}

std::vector<RecheckedWinner> judgeStaleWinners(const Database &database, const Run &run,
                                               const std::string &taskKey, const Space *space) {
  const std::vector<Trial> trials = database.trials(run, taskKey);
  std::vector<RecheckedWinner> found;
  for (const Winner &former : staleWinners(database, run.setup, taskKey)) {
    found.push_back({.former = former,
                     .staleness = stalenessOf(wantedFor(run.setup), former.setup),
                     .winner = database.winner(run, taskKey)});
    if (space)
      judge(found.back(), *space, trials);
    else
      found.back().reason = "this version of lowtune makes other tasks of the program";
  }
  return found;
}

} // namespace lowtune
