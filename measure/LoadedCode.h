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
  /// Which share of an OpenMP loop a thread takes. The first thread often ends before the next one
  /// starts, which hides a dependence between their shares unless it has the last.
  enum class Shares : std::uint8_t { InOrder, Reversed };

  /// Throws VariantFailure where the objects do not link.
  explicit LoadedCode(const Artifact &artifact, Shares shares = Shares::InOrder);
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
