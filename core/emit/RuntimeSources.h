// The text of runtime/, which the build puts into lowtune so that nothing has to be found later.
#pragma once

#include <span>
#include <string_view>

namespace lowtune {

struct SourceFile {
  std::string_view path; ///< As it is included: "runtime/Plan.h".
  std::string_view text;
};

/// Defined in a file that EmbedRuntime.cmake writes.
std::span<const SourceFile> runtimeSources();

} // namespace lowtune
