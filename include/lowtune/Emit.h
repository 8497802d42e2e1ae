// Writes a tuned program.
#pragma once

#include "lowtune/Common.h"

#pragma GCC visibility push(default)
namespace lowtune {

enum class Format : std::uint8_t { Mlir, Ptx, Cubin, SharedLibrary, Llvm, Assembly, Recipe };

struct EmitRequest {
  Source source;
  Format format = Format::Mlir;
  /// The file to write. A library's header, or a GPU module's plan and data, go beside it. Without
  /// one the code is in the result.
  std::optional<std::string> output = {};
  Precision precision = Precision::Default;
  std::string db = defaultDatabase;
  MachineOptions machine = {};
  VariantOptions variants = {};
  std::optional<int> jobs = {};
  /// For a shared library of several shapes: for each further one, what replaces the `arguments` of
  /// the source.
  std::vector<std::vector<std::string>> moreShapes = {};
  /// A shared library's weights go to a safetensors file beside it.
  bool weightsApart = false;
};

struct EmitResult {
  std::string target;
  std::vector<TaskConfig> tasks;
  std::string code; ///< Where the request names no output.
  std::vector<std::string> outputs;
  bool isStream = false; ///< The output is a pipe or a device, and so has nothing beside it.
  std::string alternatives =
      {}; ///< That it took; of several shapes, the first. Empty: the defaults.
};

EmitResult emit(const EmitRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
