// Applies one config of a recipe: in this process, or with the user's `opt` program.
#pragma once

#include "core/recipe/Recipe.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace lowtune {

/// A recipe with its choices made.
struct Selected {
  RecipeKind kind = RecipeKind::Pipeline;
  std::string text;
};

/// The program and its plugins, with absolute paths; nothing where the recipe needs none of the
/// user's. Throws InputError.
std::vector<std::string> optCommand(const RecipeFile &file, const RecipeTools &tools);

/// Changes with the contents of the files in that command.
std::string digestOfTools(const RecipeFile &file, const RecipeTools &tools);

/// The passes that run the script in a file, from its usual entry or from this one.
std::string interpreterPasses(const std::string &scriptPath, const std::string &entry = "");
/// What `mlir-opt --pass-pipeline` takes to do so.
std::string interpreterPipeline(const std::string &scriptPath);

/// Why MLIR does not take the text of a pipeline.
std::optional<std::string> whyNoPipeline(const std::string &pipeline);

/// `payload` is text or bytecode, and `opt` from optCommand. Throws VariantFailure.
mlir::OwningOpRef<mlir::ModuleOp> applyRecipe(mlir::MLIRContext &context,
                                              const std::string &payload, const Selected &selected,
                                              const std::vector<std::string> &opt, int seconds);

} // namespace lowtune
