// Kernels as MLIR that stock passes lower to the code that was timed. What lowtune's own lowering
// adds on the way to LLVM is done beforehand, or stated in attributes.
#pragma once

#include "core/Artifact.h"

#include "mlir/IR/BuiltinOps.h"

namespace lowtune {

/// Both take what emitKernels left in the module for one task. Each kernel is still run by a call
/// of the function with its name, whose type stays. They throw VariantFailure.
void exportForCpu(mlir::ModuleOp module, std::span<const Kernel> kernels, const Cpu &cpu,
                  Precision precision);
void exportForGpu(mlir::ModuleOp module, std::span<const Kernel> kernels, int indexBits);

} // namespace lowtune
