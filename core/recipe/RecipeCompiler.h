// The way from a file and a recipe to an artifact. Free of MLIR headers.
//
//   file -read-> payload -the recipe's config-> output -stock passes-> LLVM IR -> artifact
//                   '--import-> plain loops, the reference
#pragma once

#include "core/Compiler.h"
#include "core/lower/TunedLlvm.h"
#include "core/recipe/Recipe.h"

namespace lowtune {

/// Where a recipe is named, this word stands for lowtune's own schedules.
inline constexpr const char *noRecipe = "none";

/// By its extension.
bool isRecipePath(const std::string &path);
/// Of "stock" or a path. `contents` stand in for the file. Throws InputError.
RecipeFile readRecipe(const std::string &name, const std::optional<std::string> &contents);

/// The program has one task. Throws InputError.
Program loadProgram(ImportRequest request, Precision precision, const RecipeFile &recipe);

/// Null for a program of lowtune's own tasks.
inline const Task *recipeTaskOf(const Program &program) {
  return !program.tasks.empty() && program.tasks.front().recipe ? program.tasks.data() : nullptr;
}

// The rest take such a task.

Space recipeSpace(const Task &task, const Target &target);
std::vector<Exclusion> recipeExclusions(const Task &task, const Target &target);

/// Reports the stages "import", which is the payload, "mlir", which is the recipe's output, and
/// those from "llvm-dialect" on.
Artifact compileWithRecipe(const Task &task, const Target &target, const std::string &config,
                           IrDumper &dumper);

/// For the CPU, unless the program is GPU code as it stands.
Artifact compileRecipeReference(const Task &task, const Target &target);

/// Stands between the reason for a failure and those commands.
inline constexpr std::string_view stockCommandsHeading = "\nWith stock tools:\n";
/// Shell commands that apply the config with stock tools.
std::string stockCommands(const Task &task, const Target &target, const std::string &config);

/// A variant as someone can take it away.
struct HandedBack {
  std::string recipe; ///< See Recipe::select.
  std::string input;  ///< The payload.
  /// For the shell: makes `NAME.so` of `NAME` and `NAME.input.mlir` in its own folder.
  std::string script;
};
/// Without a name there is no script, and the config is not applied. Throws VariantFailure.
HandedBack handBack(const Task &task, const Target &target, const std::string &config,
                    const std::string &name);

/// What the recipe makes of the payload.
std::string printOutput(const Task &task, const Target &target, const std::string &config);
/// That, finished and optimised, with no entry point of ours. For a GPU, the LLVM IR of the host
/// code, which holds the kernels as PTX.
std::string printFinished(const Task &task, const Target &target, const std::string &config,
                          CodeForm form);

} // namespace lowtune
