// The libraries that code from MLIR's stock passes may call, beside libc and libm.
#pragma once

#include "core/Artifact.h"

namespace lowtune {

/// Where the mlir-opt, mlir-translate and clang of lowtune's own LLVM are, if they are installed.
std::string llvmToolsFolder();

struct RuntimeLibrary {
  std::string_view symbol;  ///< The start of the names that call for it.
  std::string_view path;    ///< As dlopen takes it.
  std::string_view package; ///< Debian's.
};

/// `code` is an object file, or IR as text.
std::vector<RuntimeLibrary> runtimeLibrariesFor(std::string_view code);
std::vector<RuntimeLibrary> runtimeLibrariesFor(const Artifact &artifact);

/// For a C compiler.
std::vector<std::string> linkFlagsFor(const std::vector<RuntimeLibrary> &libraries);

} // namespace lowtune
