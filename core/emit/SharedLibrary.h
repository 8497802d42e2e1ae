// An artifact as a shared library that needs neither lowtune nor LLVM.
#pragma once

#include "core/codegen/Toolkit.h"
#include "core/emit/LibraryContents.h"

#include <filesystem>

namespace lowtune {

/// Writes the library, and beside it a C header with the extension `.h`, and its file of weights
/// unless that `hasWeights` already. Throws InputError for a path or name that cannot be used.
void writeSharedLibrary(const LibraryContents &library, const std::filesystem::path &path,
                        bool hasWeights = false, const Toolkit &tools = toolkit());

} // namespace lowtune
