// Turns --variant into a config for each task, and those into one artifact.
#pragma once

#include "api/Destination.h"
#include "measure/Builders.h"

namespace lowtune {

class Tryouts;

struct Choice {
  std::string config;
  std::string timedCode;           ///< The code hash of the winner that this is; else empty.
  const Artifact *built = nullptr; ///< Where it need not be compiled again.
  bool isFree = false;             ///< The user asked for a fast config, and not for this one.
};

std::vector<std::string> configsOf(const std::vector<Choice> &choices);

/// Whether the program has each task that the options name, and a task for each bare config.
bool fitsProgram(const VariantOptions &variants, const Program &program, const Target &target);

/// Where all tasks take their winners, and those were slower as a whole than the default configs,
/// gives the latter. Throws InputError.
std::vector<Choice> chooseVariants(const VariantOptions &variants, const std::string &db,
                                   const Program &program, const Machine &machine, Need need,
                                   Tryouts &tryouts);

/// Says so where a winner's code is not the code that was timed.
Artifact buildProgram(Builders &builders, const Program &program, const Target &target,
                      const std::vector<Choice> &choices);

std::vector<TaskConfig> taskConfigs(const Program &program, const std::vector<Choice> &choices);

} // namespace lowtune
