// Checks configs that no tuning has tried, before they go into a program.
#pragma once

#include "api/Frontend.h"
#include "api/Variants.h"

namespace lowtune {

class Tryouts {
public:
  Tryouts(const Machine &machine, Frontend &frontend, Builders &builders)
      : machine(machine), frontend(frontend), builders(builders) {}

  /// Nothing, with a note, where the config fails the checks of a trial or cannot be run here. With
  /// a `rival`, that is the result where it is the faster.
  std::optional<Choice> check(const Task &task, const std::string &config,
                              const std::optional<std::string> &rival = std::nullopt);

private:
  Choice checkOrThrow(const Task &task, const std::vector<std::string> &configs);

  const Machine &machine;
  Frontend &frontend;
  Builders &builders;
  std::optional<Bench> bench;
  std::deque<Artifact> artifacts; ///< Of the choices that it has given.
};

} // namespace lowtune
