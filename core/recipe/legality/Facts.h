// What a pipeline may ask about the program that it is applied to.
#pragma once

#include "core/recipe/RecipeTask.h"

#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

/// The same for every program.
std::vector<std::string> factNames();

/// One for each name. What cannot be proved is false. The payload is left as it is.
std::vector<Fact> findFacts(mlir::ModuleOp payload, const Signature &signature);

} // namespace lowtune
