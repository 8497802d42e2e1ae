// The kernels of a CPU artifact, linked into this process for as long as the object lives.
#pragma once

#include "core/Artifact.h"
#include "runtime/Cpu.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace lowtune {

class LoadedCode {
public:
  /// Throws VariantFailure where the objects do not link.
  explicit LoadedCode(const Artifact &artifact);
  /// Also ends OpenMP's threads, which would otherwise spin on the cores that compile next.
  ~LoadedCode();

  /// In the artifact's order.
  const LowtuneCpuKernel *kernels() const { return functions.data(); }

private:
  std::string linkErrors;
  std::unique_ptr<llvm::orc::LLJIT> jit;
  std::vector<LowtuneCpuKernel> functions;
};

/// Starts OpenMP's threads, each on a core of its own. Linux may put a new thread on its parent's
/// core and leave it there, where every barrier then costs a time slice of milliseconds.
void spreadThreads(int threads);

/// Whether libgomp, which threaded kernels call, can be loaded.
bool hasOpenMp();

} // namespace lowtune
