#include "core/codegen/Toolkit.h"

#include "core/codegen/Subprocess.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <cstdlib>

namespace lowtune {
namespace {

namespace fs = std::filesystem;

bool isFile(const fs::path &path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

/// Empty where the path does not exist.
fs::path resolved(const fs::path &path) {
  std::error_code missing;
  return fs::canonical(path, missing);
}

fs::path onPath(llvm::StringRef name) {
  const llvm::ErrorOr<std::string> found = llvm::sys::findProgramByName(name);
  return found ? fs::path(*found) : fs::path();
}

/// The parent of the build folder that holds this executable; empty for an installed one.
fs::path checkout() {
  for (fs::path folder = resolved("/proc/self/exe"); folder.has_relative_path();
       folder = folder.parent_path())
    if (isFile(folder / "CMakeCache.txt"))
      return folder.parent_path();
  return {};
}

fs::path firstFile(const std::vector<fs::path> &roots, std::initializer_list<const char *> names) {
  for (const fs::path &root : roots)
    for (const char *name : names)
      if (isFile(root / name))
        return root / name;
  return {};
}

std::vector<fs::path> cuptiLibraries(const std::vector<fs::path> &roots) {
  std::vector<fs::path> found;
  for (const fs::path &root : roots)
    for (const char *folder :
         {"lib64", "lib", "extras/CUPTI/lib64", "targets/x86_64-linux/lib", "lib/x86_64-linux-gnu"})
      for (const char *name : {"libcupti.so.13", "libcupti.so.12"}) {
        const fs::path library = resolved(root / folder) / name;
        if (library.is_absolute() && isFile(library) && !llvm::is_contained(found, library))
          found.push_back(library);
      }
  return found;
}

fs::path findCCompiler() {
  for (const char *name : {"cc", "gcc", "clang", "clang-22"})
    if (fs::path compiler = onPath(name); !compiler.empty())
      return compiler;
  return {};
}

std::vector<fs::path> installedRoots() {
  std::vector<fs::path> roots;
  for (const char *variable : {"CUDA_HOME", "CUDA_PATH"})
    if (const char *root = std::getenv(variable); root && *root)
      roots.emplace_back(root);
  if (const fs::path source = checkout(); !source.empty())
    roots.push_back(source / ".deps/cuda");
  if (const fs::path ptxas = resolved(onPath("ptxas")); !ptxas.empty())
    roots.push_back(ptxas.parent_path().parent_path());
  roots.insert(roots.end(), {"/usr/local/cuda", "/usr/lib/cuda", "/usr"});
  return roots;
}

/// Python is asked, since it alone knows what a shim, a venv or a conda environment makes it see.
std::vector<fs::path> pipRoots() {
  const fs::path python = onPath("python3");
  if (python.empty())
    return {};
  const Finished folders = runProgram(
      {python, "-c", R"(import site, sys; print(*sys.path, site.getusersitepackages(), sep="\n"))"},
      30);
  std::vector<fs::path> roots;
  for (const llvm::StringRef folder : llvm::split(folders.output, '\n'))
    // CUDA 13's packages share a folder, and CUDA 12's have one each.
    for (const char *package : {"cu13", "cuda_nvcc", "cuda_cupti", "cublas"})
      if (folder.starts_with("/"))
        if (fs::path root = resolved(fs::path(folder.str()) / "nvidia" / package); !root.empty())
          roots.push_back(std::move(root));
  return roots;
}

/// Python takes a while to start, so pip's packages are left out where they could add nothing.
ToolkitSearch searchHere() {
  std::vector<fs::path> roots = installedRoots();
  const Toolkit installed = findToolkit(roots);
  if (installed.ptxas.empty() || installed.libdevice.empty() || installed.cupti.empty())
    roots = toolkitRoots();
  return {.roots = {roots.begin(), roots.end()}};
}

/// Only the first caller's `search` runs.
const ToolkitSearch &settle(llvm::function_ref<ToolkitSearch()> search) {
  static const ToolkitSearch settled = search();
  return settled;
}

} // namespace

std::vector<fs::path> toolkitRoots() {
  std::vector<fs::path> roots = installedRoots();
  llvm::append_range(roots, pipRoots());
  return roots;
}

Toolkit findToolkit(const std::vector<fs::path> &roots) {
  return {.ptxas = firstFile(roots, {"bin/ptxas"}),
          .libdevice = firstFile(roots, {"nvvm/libdevice/libdevice.10.bc",
                                         "lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc"}),
          .cupti = cuptiLibraries(roots),
          .cCompiler = findCCompiler()};
}

const ToolkitSearch &toolkitSearch() {
  return settle([] { return searchHere(); });
}

void adoptToolkitSearch(ToolkitSearch search) {
  settle([&] { return std::move(search); });
  const fs::path root = toolkit().libdevice.parent_path().parent_path().parent_path();
  if (isFile(root / "nvvm/libdevice/libdevice.10.bc"))
    setenv("CUDA_ROOT", root.c_str(), /*replace=*/0);
}

const Toolkit &toolkit() {
  const std::vector<std::string> &roots = toolkitSearch().roots;
  static const Toolkit found = findToolkit({roots.begin(), roots.end()});
  return found;
}

std::string ptxasVersion(const Toolkit &tools) {
  if (tools.ptxas.empty())
    return {};
  const Finished ptxas = runProgram({tools.ptxas, "--version"}, 30);
  llvm::SmallVector<llvm::StringRef, 2> groups;
  return llvm::Regex(", V([0-9.]+)").match(ptxas.output, &groups) ? groups[1].str() : "";
}

} // namespace lowtune
