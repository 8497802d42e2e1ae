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
  ~LoadedCode();

  /// In the artifact's order.
  const LowtuneCpuKernel *kernels() const { return functions.data(); }

private:
  bool outlivesCalls = false;
  std::string linkErrors;
  std::unique_ptr<llvm::orc::LLJIT> jit;
  std::vector<LowtuneCpuKernel> functions;
};

} // namespace lowtune
