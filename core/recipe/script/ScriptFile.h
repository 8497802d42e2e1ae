// Reads a transform script into the form that stock mlir-opt preloads as a library.
#pragma once

#include "core/recipe/Recipe.h"

#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

inline constexpr const char *entrySequence = "__transform_main";
inline constexpr const char *constraintOp = "transform.smt.constrain_params";

/// One module of named sequences, among them the entry, with the file's `lowtune.*` attributes.
/// Those also go into the settings of `recipe`. It is valid, apart from ops that only the user's
/// tools know. Throws InputError.
mlir::OwningOpRef<mlir::ModuleOp> readScript(mlir::MLIRContext &context, const RecipeFile &file,
                                             Recipe &recipe);

} // namespace lowtune
