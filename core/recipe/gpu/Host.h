// The host code of a finished module, on its way from MLIR to a list of launches:
//
//   translateHost    LLVM IR, in which each gpu.launch_func is a call of a function of its own
//   flattenHost      one function over the buffers, with no calls of MLIR's run-time libraries
//   splitHost        whatever touches data is moved out, into functions that run on the GPU
//   traceHost        what is left needs no data, and is evaluated
#pragma once

#include "core/Program.h"
#include "core/recipe/gpu/Trace.h"

#include "llvm/IR/Module.h"

#include <map>

namespace mlir {
class ModuleOp;
} // namespace mlir

namespace lowtune::offload {

struct LaunchSite {
  KernelId kernel;
  std::string place; ///< "file.mlir:12", or empty.
};

/// A call that stands for a launch starts with the grid, the block and the dynamic shared bytes.
inline constexpr unsigned launchSizes = 7;

/// The metadata of a memcpy that only carries a buffer to or from the kernels.
inline constexpr const char *transferMark = "lowtune.transfer";

struct Host {
  std::vector<Module> images; ///< Of each gpu.binary: its PTX, or its cubin or fatbin.
  std::unique_ptr<llvm::Module> module;
  std::map<const llvm::Function *, LaunchSite> sites;

  // From flattenHost on.
  llvm::Function *function = nullptr; ///< Takes a pointer for each of `buffers`.
  std::vector<Buffer> buffers;        ///< The task's, then the globals.

  // From splitHost on.
  bool storesPointers = false;

  /// The image that is yet to be made of this module's own functions.
  int ownImage() const { return static_cast<int>(images.size()); }
};

// Each throws VariantFailure.

/// Uses up the module, which finishForGpu has left.
Host translateHost(mlir::ModuleOp module, llvm::LLVMContext &context);
void flattenHost(Host &host, const Task &task);
void splitHost(Host &host);
Trace traceHost(Host &host);

/// The image `host.ownImage()`, with the functions that the trace launches as kernels.
Module compileHostKernels(Host &host, const Trace &trace, int sm);

/// The types of the parameters that a value is passed in: itself, or the scalars and vectors in an
/// aggregate. `path` is the index of one for extractvalue.
void forEachLeaf(llvm::Type *type,
                 llvm::function_ref<void(llvm::Type *, llvm::ArrayRef<unsigned> path)> visit);

/// A constant as it lies in memory.
Bytes bytesOf(const llvm::Constant &constant, const llvm::DataLayout &layout);

} // namespace lowtune::offload
