#include "core/recipe/legality/Facts.h"

namespace lowtune {
std::vector<std::string> factNames() { return {}; }
std::vector<Fact> findFacts(mlir::ModuleOp, const Signature &) { return {}; }
} // namespace lowtune
