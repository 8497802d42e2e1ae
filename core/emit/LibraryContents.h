// What goes into a shared library.
#pragma once

#include "core/emit/ProgramTable.h"

namespace lowtune {

struct LibraryContents {
  /// One function for one target, at one or more sets of shapes. Kernels of one name are the same.
  std::vector<LibraryProgram> programs;
  /// The name of the file beside it that has the constants which are apart. Empty without any.
  std::string weightsFile = {};

  const Signature &signature() const { return programs.front().signature; }
  const Target &target() const { return programs.front().artifact.target; }
};

} // namespace lowtune
