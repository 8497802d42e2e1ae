// What the user says about a file that is to be imported.
#pragma once

#include "core/Scalar.h"
#include "core/SharedFile.h"

#include <optional>
#include <string>

namespace lowtune {

/// What `run` knows of an argument from its input file.
struct InputHint {
  std::vector<std::int64_t> shape;
  std::optional<std::int64_t> integer; ///< The value of a 0-d integer array.
};

struct ImportRequest {
  std::string path;
  std::string function; ///< Empty: the only entry function.
  /// The text of each --arg: `NAME=4x30`, `NAME=200`, `NAME=0.5` or `NAME=0..49`, where NAME is the
  /// argument's name in the file, `argI` or `I`.
  std::vector<std::string> arguments;
  /// One for each argument, or none. They settle `?` dimensions and, in a function that has such
  /// dimensions, the integer arguments that bound its loops.
  std::vector<InputHint> inputs;
  /// Weights that the file lacks are drawn from this seed. Without one they are an InputError.
  std::optional<std::uint64_t> weightSeed;
  /// Stands in for the file, whose path then only serves messages.
  std::optional<std::string> contents;
  /// Or the file, open. The large constants of bytecode then stay where they lie in it.
  SharedFile file = {};
  /// A safetensors file, for the constants that the input names and does not hold.
  SharedFile weights = {};
  std::string weightsPath = {}; ///< For messages.
  std::string partition = {};   ///< As Program::partition. Empty: the default.
};

} // namespace lowtune
