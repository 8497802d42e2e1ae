// Puts to use what the database knows of similar tasks, and of the same task in other
// circumstances.
#pragma once

#include "db/Database.h"
#include "search/Strategy.h"

namespace lowtune {

/// Fills in the hints and priors for a task that is in the database. Estimates count too.
void addKnowledge(StrategyOptions &options, const Database &database, const Run &run,
                  const std::string &taskKey, const Space &space);

/// Adds the built-in prior, unless the priors that are there have trials enough.
void addBuiltInPrior(StrategyOptions &options, const Setup &setup, const Task &task,
                     const Space &space);

/// A legal config that has never been tried, and the winner that it was made from.
struct Offer {
  std::string config;
  Winner origin;
};

/// An estimate is drawn on only where the setup is one of estimates.
std::optional<Offer> offerNearest(const Database &database, const Setup &setup,
                                  const Outline &outline, const Space &space);

} // namespace lowtune
