// Finds the programs and files that lowtune uses at run time: the CUDA toolkit and a C compiler.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lowtune {

/// A path is empty where the thing is missing.
struct Toolkit {
  std::filesystem::path ptxas;
  std::filesystem::path libdevice;
  /// Every libcupti.so.N, the preferred one first. Which of them works depends on the driver.
  std::vector<std::filesystem::path> cupti;
  std::filesystem::path cCompiler;
};

/// Where a toolkit may be, in order: CUDA_HOME, CUDA_PATH, `.deps/cuda` of the checkout that this
/// executable was built in, the prefix of the ptxas on PATH, /usr/local/cuda, Debian's folders,
/// and NVIDIA's pip packages: those that the python3 on PATH sees, then the user's. Starts Python.
std::vector<std::filesystem::path> toolkitRoots();

/// Takes each part from the first root that has it, in NVIDIA's, conda-forge's or Debian's layout.
Toolkit findToolkit(const std::vector<std::filesystem::path> &roots);

/// The roots that `toolkit` looks in, in a form that can be sent to another process.
struct ToolkitSearch {
  std::vector<std::string> roots;
};

/// Settled at the first call, which starts Python if no installed toolkit is whole.
const ToolkitSearch &toolkitSearch();

/// Settles the search as another process did, so that a worker starts no Python and finds what its
/// parent found. Has no effect once the search is settled. It sets CUDA_ROOT, unless that is set,
/// to where libdevice is: there MLIR's passes look for it, and for ptxas before they try PATH.
void adoptToolkitSearch(ToolkitSearch search);

/// What the search finds.
const Toolkit &toolkit();

/// "13.0.88"; empty where ptxas is missing or does not run. Starts a process.
std::string ptxasVersion(const Toolkit &tools = toolkit());

} // namespace lowtune
