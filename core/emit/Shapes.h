// What tells the programs of a library apart.
#pragma once

#include "core/emit/LibraryContents.h"

namespace lowtune {

/// The layout as a descriptor gives it, which counts complex numbers and not their parts.
Parameter asDeclared(Parameter parameter);
/// The value that a scalar was specialised to.
std::string fixedValue(const Parameter &parameter);

/// A size of an argument, or the value of a scalar, that is not the same in all programs.
struct Selector {
  std::size_t argument = 0;
  std::optional<std::size_t> dimension;

  std::string sizeParameter() const; ///< "arg0_size1".
};
std::vector<Selector> selectorsOf(const LibraryContents &library);

/// The arguments that the selectors look at: "ids=1x32 n=4".
std::string describeSelection(const Signature &signature, std::span<const Selector> selectors);

/// Why one set of C functions cannot serve all these programs; nothing where it can.
std::optional<std::string> whyNotOneLibrary(const LibraryContents &library);

} // namespace lowtune
