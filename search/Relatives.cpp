#include "search/Relatives.h"

#include "search/BuiltInPrior.h"
#include "search/Nearest.h"

#include <algorithm>

namespace lowtune {

/// What other circumstances add to the distance between two tasks. CPUs and GPUs share no schedule.
static std::optional<double> handicap(const Setup &ours, const Setup &theirs) {
  if (kindOfTarget(ours.target) != kindOfTarget(theirs.target))
    return std::nullopt;
  return 2.0 * (theirs.estimated != ours.estimated) + 1.0 * (theirs.target != ours.target) +
         1.0 * (theirs.threads != ours.threads) + 0.5 * (theirs.device != ours.device) +
         0.25 * (theirs != ours);
}

void addKnowledge(StrategyOptions &options, const Database &database, const Run &run,
                  const std::string &taskKey, const Space &space) {
  constexpr std::size_t mostPriors = 4, fewestTrials = 4;
  constexpr double farthest = 12;
  for (const Winner &winner : database.winners(taskKey))
    if (winner.setup.target == run.setup.target)
      if (std::optional<Config> config = nearestConfig(space, winner.config))
        options.hints.push_back(std::move(*config));

  auto unlessOwn = [&](const std::string &key, const Setup &setup) {
    return key == taskKey && setup == run.setup ? std::nullopt : handicap(run.setup, setup);
  };
  for (const Relative &relative :
       database.relatives(database.outline(taskKey), unlessOwn, mostPriors)) {
    if (relative.distance > farthest)
      break;
    Prior prior;
    for (TrialTime &trial : database.trialTimes(relative))
      prior.push_back({std::move(trial.config), trial.micros});
    if (prior.size() >= fewestTrials)
      options.priors.push_back(std::move(prior));
  }
}

void addBuiltInPrior(StrategyOptions &options, const Setup &setup, const Task &task,
                     const Space &space) {
  constexpr std::size_t enoughTrials = 200;
  std::size_t trials = 0;
  for (const Prior &prior : options.priors)
    trials += prior.size();
  if (task.recipe || trials >= enoughTrials)
    return;
  BuiltInPrior prior(BuiltInPrior::modelFor(kindOfTarget(setup.target)), task.computation, space);
  if (prior.empty())
    return;
  // A guess takes the place of the random trials that would have come upon these.
  std::ranges::move(prior.unknownFamilies(), std::back_inserter(options.hints));
  options.guess = std::move(prior);
}

std::optional<Offer> offerNearest(const Database &database, const Setup &setup,
                                  const Outline &outline, const Space &space) {
  constexpr std::size_t mostTried = 16;
  auto unlessEstimate = [&](const std::string &, const Setup &theirs) {
    return theirs.estimated && !setup.estimated ? std::nullopt : handicap(setup, theirs);
  };
  for (const Relative &relative : database.relatives(outline, unlessEstimate, mostTried))
    if (const std::optional<Winner> origin =
            database.winner({.setup = relative.setup}, relative.taskKey))
      if (const std::optional<Config> config = nearestConfig(space, origin->config))
        return Offer{space.print(*config), *origin};
  return std::nullopt;
}

} // namespace lowtune
