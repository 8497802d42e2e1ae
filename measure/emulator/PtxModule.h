// A PTX module on an emulated GPU, and launches of its kernels. Free of LLVM.
#pragma once

#include "core/Artifact.h"
#include "measure/emulator/DeviceMemory.h"
#include "measure/emulator/model/Estimate.h"

#include <string_view>

namespace lowtune::emulator {

struct KernelCode;

/// Where one parameter lies in the bytes that a launch takes.
struct ParameterPlace {
  std::size_t offset = 0, bytes = 0;
};

/// Failures are VariantFailures. PTX that cannot be read, or has an instruction that the emulator
/// lacks, is a CompileError; a launch past a limit is Illegal; a kernel's fault is a WrongResult.
class PtxModule {
public:
  /// The module's global and constant variables live in `memory` for as long as it does.
  PtxModule(std::string_view ptx, DeviceMemory &memory);
  PtxModule(const PtxModule &) = delete;
  PtxModule &operator=(const PtxModule &) = delete;
  ~PtxModule();

  /// Null if there is none. A kernel's instructions are decoded when it is first asked for.
  const KernelCode *findKernel(const std::string &name);
  /// A global or constant variable.
  std::optional<Address> findVariable(const std::string &name) const;

private:
  struct Contents;
  std::unique_ptr<Contents> contents;
};

std::span<const ParameterPlace> parametersOf(const KernelCode &code);
std::int64_t staticSharedBytesOf(const KernelCode &code);

struct KernelLaunch {
  const KernelCode &code;
  const Kernel &shape; ///< Its `module` is not read.
  std::span<const std::byte> parameters;
  int sm = 0; ///< The architecture whose limits hold.
};

/// Runs every block.
void runKernel(const KernelLaunch &launch, DeviceMemory &memory);

/// Counts a few blocks, and scales their counts to the grid. The others run too if `completes`.
LaunchWork sampleKernel(const KernelLaunch &launch, DeviceMemory &memory, bool completes);

} // namespace lowtune::emulator
