// The body of a transform.smt.constrain_params, as formulas.
#pragma once

#include "core/recipe/script/Formulas.h"

#include "mlir/IR/Operation.h"

namespace lowtune {

struct SmtBody {
  std::vector<std::pair<mlir::Location, Formula>> assertions;
  std::vector<Formula> results;
};

/// Takes the ops on integers and booleans, and throws InputError for any other.
SmtBody translateSmt(mlir::Block &body, llvm::ArrayRef<Formula> arguments, Formulas &formulas);

} // namespace lowtune
