// Turns an experiment's [args] and [sweep] into the --arg options of each program.
#pragma once

#include "core/toml/Toml.h"

namespace lowtune {

/// One set for each combination of the values of the lists in `args`, and of those variables of
/// `sweep` that `args` names in braces. Of two entries with one key, the later counts.
std::vector<std::vector<std::string>>
expandSweep(const std::vector<std::pair<std::string, TomlValue>> &args,
            const std::vector<std::pair<std::string, TomlValue>> &sweep);

} // namespace lowtune
