// Files whose text the build puts into lowtune, so that nothing has to be found later.
#pragma once

#include <span>
#include <string_view>

namespace lowtune {

struct SourceFile {
  std::string_view path; ///< From the top of the source: "runtime/Plan.h".
  std::string_view text;
};

// Defined in files that cmake/Embed.cmake writes.
std::span<const SourceFile> runtimeSources();
/// Just configs/recipes/stock.toml.
std::span<const SourceFile> stockRecipeSources();
/// The files of search/priors.
std::span<const SourceFile> priorSources();

} // namespace lowtune
