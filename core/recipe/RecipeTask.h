// A program that is lowered by a recipe: MLIR's own passes or a transform script, with knobs.
#pragma once

#include "core/Signature.h"

#include <string>
#include <vector>

namespace lowtune {

inline constexpr const char *stockRecipe = "stock";

struct RecipeFile {
  std::string path; ///< Absolute, or stockRecipe. One that ends in .toml is a pipeline.
  std::string text;
};

/// What the analysis has found out about a program, for the expressions of a pipeline.
struct Fact {
  std::string name;
  std::int64_t value = 0; ///< 0 and 1 stand for false and true.
  std::string reason;     ///< Why it is false, or has this value: "f.mlir:4 carries a dependence".
};

struct RecipeTask {
  RecipeFile recipe;
  std::string path; ///< Of the program's file.
  /// What the recipe is applied to, as text or bytecode: the file's own ops, with its sizes fixed.
  std::string payload;
  bool isFileAsItIs = true; ///< The payload is what mlir-opt reads from the file.
  Signature signature;
  /// As Program::original. Empty where the import does not take the program.
  std::string original;
  /// Without `original`: the program in upstream's dialects, to be finished as the reference.
  std::string plain;
  std::vector<Fact> facts;
  int compileSeconds = 0; ///< The limit for one config.
};

} // namespace lowtune
