// Executes a tuned program once, on the caller's arrays.
#pragma once

#include "lowtune/Common.h"

#include <cstddef>
#include <variant>

#pragma GCC visibility push(default)
namespace lowtune {

/// Row-major and little-endian, as NumPy describes it.
struct Array {
  char kind = 'f'; ///< NumPy's: b, i, u, f, c or V.
  int width = 4;   ///< Bytes in an element.
  std::vector<std::int64_t> shape;
  std::vector<std::byte> data;

  /// "float32[4, 30]".
  std::string describe() const;
};

struct RunRequest {
  Source source;
  /// One for each argument, outputs too: an array, or the path of a .npy file.
  std::vector<std::variant<Array, std::string>> inputs = {};
  /// Gets the outputs as .npy files. Without one they are in the result.
  std::optional<std::string> outputFolder = {};
  Precision precision = Precision::Default;
  std::string db = defaultDatabase;
  MachineOptions machine = {};
  VariantOptions variants = {};
  std::optional<int> jobs = {};
};

struct RunResult {
  std::string target;
  bool emulated = false;
  std::vector<TaskConfig> tasks;
  /// "result0" and so on, and each memref argument as the call left it: "arg2".
  std::map<std::string, Array> arrays;
  std::vector<std::string> outputs; ///< The files that were written instead.
  std::string alternatives = {};    ///< That it took. Empty: the defaults.
};

RunResult run(const RunRequest &request, const Control &control = {});

} // namespace lowtune
#pragma GCC visibility pop
