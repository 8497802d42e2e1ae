// The header of a shared library.
#pragma once

#include "core/emit/LibraryContents.h"

namespace lowtune {

/// Every header starts with this, which tells it from a file of the user's.
inline constexpr std::string_view headerMark = "/* Written by lowtune";

/// Compiles as C and as C++.
std::string interfaceHeader(const LibraryContents &library);

} // namespace lowtune
