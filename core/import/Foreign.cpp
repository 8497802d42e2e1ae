// Files of other formats and dialects, and the commands that convert them.
#include "core/import/Foreign.h"

#include "core/Error.h"
#include "core/Shell.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace lowtune {
namespace {

using llvm::StringRef;

constexpr const char *fromOnnx = "--torch-onnx-to-torch-backend-pipeline";
constexpr const char *fromPyTorch = "--torchdynamo-export-to-torch-backend-pipeline";
constexpr const char *fromStableHlo = "--stablehlo-legalize-to-linalg";
constexpr const char *toLinalg = "--torch-backend-to-linalg-on-tensors-backend-pipeline";

std::string outputFor(StringRef path) {
  return "-o " + shellWord(llvm::sys::path::stem(path).str() + ".linalg.mlir");
}

std::string onnxCommands(StringRef path) {
  return concat("\n  pip install torch-mlir onnx\n  torch-mlir-import-onnx ", shellWord(path.str()),
                " | torch-mlir-opt ", fromOnnx, ' ', toLinalg, ' ', outputFor(path));
}

std::string passCommands(StringRef path, const std::string &passes) {
  return concat("\n  pip install torch-mlir\n  torch-mlir-opt ", shellWord(path.str()), ' ', passes,
                ' ', outputFor(path));
}

} // namespace

void rejectOnnx(const std::string &path, StringRef bytes) {
  // A ModelProto starts with field 1, a version of one byte, and the tag of one of fields 2 to 8.
  if (bytes.size() > 2 && bytes[0] == '\x08' && bytes[1] > 0 &&
      StringRef("\x12\x1A\x22\x28\x32\x3A\x42").contains(bytes[2]))
    throw InputError(concat(path, ": is an ONNX model; convert it to MLIR:", onnxCommands(path)));
}

std::optional<std::string> conversionFor(StringRef name, const std::string &path) {
  const StringRef dialect = name.ltrim("!#").take_until([](char c) { return c == '.'; });
  if (dialect == "stablehlo")
    return "the file is StableHLO; convert it to linalg:" + passCommands(path, fromStableHlo);
  if (dialect == "chlo" || dialect == "mhlo" || dialect == "sdy")
    return concat("the file is XLA's; export it as plain StableHLO, with no ops of ", dialect.str(),
                  ", and convert that to linalg:", passCommands("model.mlir", fromStableHlo));
  if (dialect == "vhlo")
    return "the file is serialized StableHLO; save the module as text, as Exported.mlir_module() "
           "gives it in JAX, and convert that to linalg:" +
           passCommands("model.mlir", fromStableHlo);
  if (dialect == "onnx")
    return "the file is in the onnx dialect; convert the ONNX model that it was made from:" +
           onnxCommands("model.onnx");
  if (dialect == "torch")
    return concat("the file is in the torch dialect; convert it to linalg, with ", fromOnnx,
                  " as the first pipeline if it came from ONNX:",
                  passCommands(path, concat(fromPyTorch, ' ', toLinalg)));
  return std::nullopt;
}

} // namespace lowtune
