// From scheduled kernels to MLIR functions, along the route that the config names.
#pragma once

#include "core/Artifact.h"
#include "core/schedule/Schedule.h"

#include "mlir/IR/BuiltinOps.h"

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace lowtune {

struct EmittedKernel {
  Kernel kernel;
  /// Its function takes these global arrays, then all the counters of the task and those of the
  /// kernel's host loops, and then the kernel's tensor maps.
  std::vector<ir::ArrayId> arrays;
};

/// Adds one function for each kernel. For a GPU it holds a gpu.launch; for the CPU its body is a
/// parallel loop over the threads, if there are several. Throws VariantFailure.
std::vector<EmittedKernel> emitKernels(mlir::ModuleOp module, const std::string &prefix,
                                       const ScheduledTask &task, const Target &target,
                                       Precision precision);

/// Makes a gpu.launch of the loops at the top of a func.func, with the upstream mechanism that
/// `conversion` names, and checks that it did so. Gives the bytes of shared memory.
///
/// Affine: a perfect nest of affine.for, `blockLoops` for the grid and `threadLoops` for the block.
/// Scf: a parallel loop for the grid around one for the block. Both list x first.
std::int64_t convertToLaunch(mlir::Operation *function, Conversion conversion, unsigned blockLoops,
                             unsigned threadLoops);

/// Both take what emitKernels left in the module to the llvm and nvvm dialects. They throw
/// VariantFailure, as do the two that then make LLVM IR of that.
void lowerForCpu(mlir::ModuleOp module, std::span<const Kernel> kernels, Precision precision);
void lowerForGpu(mlir::ModuleOp module, std::span<const Kernel> kernels, int indexBits);
std::unique_ptr<llvm::Module>
translateForCpu(mlir::ModuleOp module, std::span<const Kernel> kernels, llvm::LLVMContext &context);
std::unique_ptr<llvm::Module>
translateForGpu(mlir::ModuleOp module, std::span<const Kernel> kernels, llvm::LLVMContext &context);

/// The first step of either lowering: lowers the affine dialect, and the math operations that
/// neither LLVM nor a library has for every type. This may add helper functions.
void lowerCommonOps(mlir::ModuleOp module);

/// Runs a textual pipeline. Throws VariantFailure.
void runLowering(mlir::Operation *module, const std::string &pipeline);

} // namespace lowtune
