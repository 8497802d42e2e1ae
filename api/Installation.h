// Where lowtune's other files are, as seen from the library.
#pragma once

#include <string>

namespace lowtune {

/// "bin/lowtune" in the tree that this library lies in, be it installed, built or unpacked.
std::string installedFile(const char *relativePath);

/// Differs between any two builds of the library.
const std::string &buildIdentity();

} // namespace lowtune
