// Helps with a name that was mistyped.
#pragma once

#include <string>
#include <vector>

namespace lowtune {

/// "did you mean 'trials'? The keys are ...", where `kinds` is "keys". `valid` is not empty.
std::string suggest(const std::string &typed, const std::vector<std::string> &valid,
                    const char *kinds);

} // namespace lowtune
