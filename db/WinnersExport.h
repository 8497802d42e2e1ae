// What a database can pass on without its models. See docs/database.md.
#pragma once

#include <string>

namespace lowtune {

/// In the form of printDump. Throws InputError.
std::string printWinners(const std::string &path);

} // namespace lowtune
