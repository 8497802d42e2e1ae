#include "db/Ties.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lowtune {

std::pair<std::size_t, std::string> precedence(const std::string &config,
                                               const std::string &defaultConfig) {
  std::size_t changed = 0;
  for (const llvm::StringRef setting : llvm::split(config, ","))
    changed += !llvm::is_contained(llvm::split(defaultConfig, ","), setting);
  return {changed, config};
}

} // namespace lowtune
