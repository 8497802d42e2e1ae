// The code of the functions that a library exports.
#pragma once

#include "core/emit/LibraryContents.h"

namespace lowtune {

/// Defines what the header declares, after the code of a PlanSource.
std::string interfaceCode(const LibraryContents &library);

/// A linker version script that exports those functions alone.
std::string exportList(const LibraryContents &library);

} // namespace lowtune
