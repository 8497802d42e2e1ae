#include "core/Suggest.h"

#include "core/Error.h"

#include "llvm/ADT/StringExtras.h"

namespace lowtune {

std::string suggest(const std::string &typed, const std::vector<std::string> &valid,
                    const char *kinds) {
  auto distance = [&](llvm::StringRef name) -> double {
    std::int64_t ours = 0, theirs = 0;
    if (llvm::to_integer(typed, ours, 10) && llvm::to_integer(name, theirs, 10))
      return std::abs(static_cast<double>(ours) - static_cast<double>(theirs));
    return name.edit_distance_insensitive(typed);
  };
  return concat("did you mean '", *std::ranges::min_element(valid, {}, distance), "'? The ", kinds,
                " are ", llvm::join(valid, ", "));
}

} // namespace lowtune
