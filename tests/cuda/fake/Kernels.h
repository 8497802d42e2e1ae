// The fake driver's modules, and launches of their kernels.
#pragma once

#include "core/GpuLimits.h"
#include "measure/emulator/PtxModule.h"
#include "tests/cuda/fake/Device.h"

namespace lowtune::fake {

struct Function {
  const Context *context = nullptr;
  std::string name;
  /// Both are null for a HostKernel.
  std::shared_ptr<emulator::PtxModule> module;
  const emulator::KernelCode *code = nullptr;
  std::vector<emulator::ParameterPlace> parameters = {};
  int staticSharedBytes = 0, mostDynamicSharedBytes = 0;
  int mostThreads = GpuLimits::threadsPerBlock;
  std::optional<Dim3> requiredBlock = std::nullopt;
  std::size_t codeHash = 0; ///< Of its module's PTX.
};

/// Checks the launch as a driver does, and copies its parameters.
Work kernelWork(const CudaKernelNode &launch, const Context &context);

} // namespace lowtune::fake
