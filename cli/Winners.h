// The tables of winners and of whole programs, which `tune` and `best` share.
#pragma once

#include "lowtune/Common.h"
#include "lowtune/values/SideBySide.h"

namespace lowtune::cli {

/// The knobs in which it differs from the default config, or words that say that none does.
std::string shortConfig(const Winner &winner);

/// Its title, with the recipe if it has one.
std::string titleWithRecipe(const Winner &winner);

/// One table for each setup and recipe, with the tasks that take most of the time first.
void printWinners(std::vector<Winner> winners);
/// A table of those that were timed as a whole, all under one setup; nothing where none was.
void printPrograms(const std::vector<ProgramResult> &programs);
/// One table for each setup, of the programs for which it adds to the tables of the winners and of
/// `printed`.
void printSideBySide(const std::vector<SideBySide> &programs,
                     const std::vector<ProgramResult> &printed);

} // namespace lowtune::cli
