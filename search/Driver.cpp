#include "search/Driver.h"

#include "core/Call.h"
#include "search/Finals.h"

#include <algorithm>
#include <cmath>

namespace lowtune {
namespace {

/// How far past its end a phase may run, as a fraction of the budget, before it is cut off.
constexpr double grace = 0.02;
/// The most of the budget that is kept for the shortest finals.
constexpr double mostForFinals = 0.15;

/// The task's microseconds in one call of each program.
double stakeOf(const TaskSearch &search) {
  double micros = search.bestMicros().value_or(0);
  // Corrected times follow the default's trial, which may itself have been in a slow spell.
  for (const Trial &trial : search.trials())
    if (!trial.failure)
      micros = std::min(micros, trial.times.micros);
  return micros * static_cast<double>(search.launches);
}

/// What the driver knows of a task between its slices.
struct Prospect {
  TaskSearch *search = nullptr;
  double saving = 0; ///< Microseconds that a second of search can be expected to save.
  double finalsSeconds = 0;

  void update() {
    constexpr double quickestTrial = 0.01, patience = 30;
    const Trial *base = search->defaultTrial();
    double seconds = search->secondsPerTrial();
    if (seconds == 0 && base)
      seconds = base->compileSeconds + base->measureSeconds;
    saving = stakeOf(*search) * expectedGain(search->trials()) / std::max(seconds, quickestTrial);
    // A program cannot run at all until each of its tasks has a variant that passes.
    if (!search->bestMicros() && std::ssize(search->trials()) < patience)
      saving = std::numeric_limits<double>::infinity();
    if (search->isFinished())
      saving = -1;
    finalsSeconds = secondsForFinals(*search);
  }
};

} // namespace

double expectedGain(std::span<const Trial> trials) {
  constexpr std::size_t shortestWindow = 8;
  const std::size_t window = std::max(shortestWindow, trials.size() / 2);
  std::optional<double> then, now;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    if (trials[i].failure)
      continue;
    now = std::min(trials[i].correctedMicros(), now.value_or(trials[i].correctedMicros()));
    if (!then || i + window < trials.size())
      then = now;
  }
  const double recent = now && *then > 0 ? (1 - *now / *then) / static_cast<double>(window) : 0;
  // A search that has stalled may yet find something, the less likely the longer it has gone on.
  const double hope = 1 / std::pow(static_cast<double>(trials.size()) + 4, 1.5);
  return recent + hope;
}

TaskSearch &Driver::add(const Task &task, const Space &space, Evaluator &evaluator) {
  return searches.emplace_back(session, task, space, evaluator);
}

void Driver::tryDefaults() {
  for (TaskSearch &search : searches)
    if (search.problem.empty())
      search.tryDefault();
}

void Driver::tryStaleWinnersUntil(double end) {
  for (TaskSearch &search : searches) {
    if (session.elapsed() >= end)
      return;
    try {
      const Deadline deadline(end - session.elapsed());
      search.tryStaleWinners();
    } catch (const OutOfTime &) {
      search.evaluator.startBuilding({});
    }
  }
}

void Driver::searchUntil(double end, double budget) {
  std::vector<Prospect> prospects;
  for (TaskSearch &search : searches)
    prospects.emplace_back(&search).update();
  auto mostPromising = [&] { return std::ranges::max_element(prospects, {}, &Prospect::saving); };
  // Long finals get up to 7% of the budget, and the shortest ones up to 15%.
  auto searchEnd = [&] {
    double shortest = 0;
    for (const Prospect &prospect : prospects)
      shortest += prospect.finalsSeconds;
    return end - std::max(std::min(5 * shortest, 0.07 * budget),
                          std::min(shortest, mostForFinals * budget));
  };
  while (!prospects.empty() && mostPromising()->saving >= 0 && session.elapsed() < searchEnd()) {
    const auto chosen = mostPromising();
    chosen->search->tryPlain(searchEnd() - session.elapsed());
    const double start = session.elapsed();
    auto goOn = [&] {
      chosen->update();
      // A slice is long beside a change of tasks, but leaves every task room for several.
      const double shortest = std::min(10 * chosen->search->secondsToResume(),
                                       budget / 4 / static_cast<double>(prospects.size()));
      return session.elapsed() < searchEnd() &&
             (mostPromising() == chosen || session.elapsed() < start + shortest);
    };
    try {
      const Deadline deadline(searchEnd() + grace * budget - start);
      chosen->search->search(goOn, searchEnd() + grace * budget);
    } catch (const OutOfTime &) {
      chosen->search->evaluator.startBuilding({});
      return;
    }
    chosen->update();
  }
}

/// Where a wrong winner would cost most comes first, so what the time does not reach matters least.
void Driver::holdFinalsUntil(double end, double budget) {
  std::vector<std::pair<double, TaskSearch *>> queue;
  double stakes = 0, shortest = 0;
  for (TaskSearch &search : searches) {
    const double seconds = secondsForFinals(search);
    queue.emplace_back(seconds > 0 ? stakeOf(search) : 0, &search);
    stakes += queue.back().first;
    shortest += seconds;
  }
  std::ranges::sort(queue, std::greater(), [](const auto &entry) { return entry.first; });
  for (auto [stake, search] : queue) {
    const double left = end - session.elapsed(), own = secondsForFinals(*search);
    const double part = stake > 0 ? stake / stakes : 0;
    // What the shortest finals of all tasks leave over, or lack, is shared by stake.
    const double share = left > shortest ? own + (left - shortest) * part : left * part;
    try {
      const Deadline deadline(left + 2 * grace * budget);
      holdFinals(*search, {.share = share, .most = left + grace * budget});
    } catch (const OutOfTime &) {
      search->evaluator.startBuilding({});
    }
    stakes -= stake;
    shortest -= own;
  }
}

void Driver::tune(double keptBack) {
  tryDefaults();
  if (const std::optional<Seconds> time = session.settings.time) {
    tryStaleWinnersUntil((1 - mostForFinals) * time->count() - keptBack);
    if (session.explores)
      searchUntil(time->count() - keptBack, time->count());
    holdFinalsUntil(time->count() - keptBack, time->count());
    return;
  }
  for (TaskSearch &search : searches) {
    search.tryStaleWinners();
    search.tryPlain(noLimit.count());
    if (session.explores && !search.isFinished())
      search.search([] { return true; }, noLimit.count());
    holdFinals(search, {.share = search.secondsSpent() / 4});
  }
}

} // namespace lowtune
