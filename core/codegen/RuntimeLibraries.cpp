#include "core/codegen/RuntimeLibraries.h"

#include "llvm/Config/llvm-config.h"

#include <array>
#include <filesystem>

#define LOWTUNE_TEXT(number) #number
#define LOWTUNE_VERSIONED(name, major, minor)                                                      \
  name ".so." LOWTUNE_TEXT(major) "." LOWTUNE_TEXT(minor)
#define LOWTUNE_MLIR_LIBRARY(name)                                                                 \
  LOWTUNE_LLVM_PREFIX "/lib/" LOWTUNE_VERSIONED(name, LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR)

namespace lowtune {

static constexpr auto known = std::to_array<RuntimeLibrary>({
    {"__kmpc_", "libomp.so.5", "libomp5"},
    {"memrefCopy", LOWTUNE_MLIR_LIBRARY("libmlir_c_runner_utils"), "libmlir-22"},
    {"mlirAsyncRuntime", LOWTUNE_MLIR_LIBRARY("libmlir_async_runtime"), "libmlir-22"},
});

std::string llvmToolsFolder() { return LOWTUNE_LLVM_PREFIX "/bin"; }

std::vector<RuntimeLibrary> runtimeLibrariesFor(std::string_view code) {
  std::vector<RuntimeLibrary> needed;
  for (const RuntimeLibrary &library : known)
    if (code.find(library.symbol) != std::string_view::npos)
      needed.push_back(library);
  return needed;
}

std::vector<RuntimeLibrary> runtimeLibrariesFor(const Artifact &artifact) {
  // Only a recipe's code calls any, and that is one module.
  if (artifact.target.isCuda() || artifact.modules.size() != 1)
    return {};
  const Bytes &object = artifact.modules.front().binary;
  return runtimeLibrariesFor({reinterpret_cast<const char *>(object.data()), object.size()});
}

std::vector<std::string> linkFlagsFor(const std::vector<RuntimeLibrary> &libraries) {
  std::vector<std::string> flags;
  for (const RuntimeLibrary &library : libraries) {
    const std::filesystem::path path = library.path;
    if (path.is_absolute())
      flags.insert(flags.end(), {path, "-Wl,-rpath," + path.parent_path().string()});
    else
      flags.push_back("-l:" + path.string());
  }
  return flags;
}

} // namespace lowtune
