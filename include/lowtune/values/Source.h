// Which program a file stands for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace lowtune {

struct Source {
  std::string path;          ///< An MLIR file, as text or bytecode.
  std::string function = {}; ///< Empty: the only entry function.
  /// As for --arg: a shape ("a=4x30"), a value ("n=200") or a range of integers ("ids=0..49").
  std::vector<std::string> arguments = {};
  /// Stands in for the file, whose path then only names it.
  std::optional<std::string> contents = {};
  /// Only for tuning: a .npy file for each argument, on which the whole program is checked and
  /// timed.
  std::vector<std::string> samples = {};
  /// As for --recipe: "stock", or the path of a pipeline or a transform script. Empty for lowtune's
  /// own schedules.
  std::string recipe = {};
  /// Stands in for the recipe's file.
  std::optional<std::string> recipeContents = {};
  /// As for --weights: a safetensors file, for the constants that the file names and does not hold.
  std::string weights = {};
  /// As for --alternatives: "fuse_attention=no". Empty leaves them to what tuning has measured.
  std::string alternatives = {};

  /// Tells the programs of a sweep apart: "matmul.mlir (a=64x64 b=64x64)".
  std::string label() const {
    std::string text = path;
    for (const std::string &argument : arguments)
      text += (&argument == arguments.data() ? " (" : " ") + argument;
    return text + (arguments.empty() ? "" : ")") + (recipe.empty() ? "" : " with " + recipe);
  }
  bool operator==(const Source &) const = default;
};

} // namespace lowtune
#pragma GCC visibility pop
