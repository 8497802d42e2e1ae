// The stock passes that take kernels to PTX, and their host code to the llvm dialect.
#include "core/GpuLimits.h"
#include "core/codegen/DeviceCode.h"
#include "core/import/Report.h"
#include "core/recipe/Finish.h"
#include "core/recipe/gpu/PtxEntry.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace lowtune {
namespace {

namespace gpu = mlir::gpu;

constexpr const char *vectorToLlvm =
    "convert-vector-to-llvm{vector-contract-lowering=outerproduct}";

/// Nothing for a kernel that is not lowered yet, or is a cubin.
std::optional<std::size_t> parameterCount(gpu::LaunchFuncOp launch, mlir::ModuleOp module) {
  if (auto kernel = module.lookupSymbol<mlir::LLVM::LLVMFuncOp>(launch.getKernel()))
    return kernel.getNumArguments();
  auto binary = module.lookupSymbol<gpu::BinaryOp>(launch.getKernelModuleName());
  if (!binary)
    return std::nullopt;
  auto object = llvm::cast<gpu::ObjectAttr>(binary.getObjects()[0]);
  if (object.getFormat() == gpu::CompilationTarget::Assembly)
    for (const offload::PtxEntry &entry : offload::entriesIn(object.getObject().getValue()))
      if (launch.getKernelName().getValue() == llvm::StringRef(entry.name))
        return entry.parameters.size();
  return std::nullopt;
}

/// Whether the recipe has lowered kernels to take one pointer for a memref, in place of its fields.
bool hasBarePointers(mlir::ModuleOp module) {
  return llvm::any_of(opsIn(module), [&](mlir::Operation *op) {
    auto launch = llvm::dyn_cast<gpu::LaunchFuncOp>(op);
    return launch &&
           llvm::any_of(launch.getKernelOperands().getTypes(), llvm::IsaPred<mlir::MemRefType>) &&
           parameterCount(launch, module) == launch.getNumKernelOperands();
  });
}

/// gpu-to-llvm takes these only with a token, and an allocation of shared memory only without.
bool lacksTokens(mlir::ModuleOp module) {
  return llvm::any_of(opsIn(module), [](mlir::Operation *op) {
    if (auto alloc = llvm::dyn_cast<gpu::AllocOp>(op))
      return !alloc.getHostShared() && !alloc.getAsyncToken();
    return llvm::isa<gpu::MemcpyOp, gpu::MemsetOp, gpu::DeallocOp>(op) && op->getNumResults() == 0;
  });
}

template <typename Parent>
bool hasWithin(mlir::ModuleOp module, llvm::StringRef opOrDialect) {
  return llvm::any_of(opsIn(module), [&](mlir::Operation *op) {
    const mlir::OperationName name = op->getName();
    return (name.getStringRef() == opOrDialect || name.getDialectNamespace() == opOrDialect) &&
           op->getParentOfType<Parent>();
  });
}

void lowerKernels(Finisher &finisher, bool isBare) {
  finisher.runFor({"nvgpu"}, "convert-nvgpu-to-nvvm");
  finisher.runFor({"scf"}, "convert-scf-to-cf");
  finisher.runFor({"nvvm"}, "convert-nvvm-to-llvm");
  if (hasWithin<gpu::GPUModuleOp>(finisher.module, "vector"))
    finisher.run(concat("gpu.module(", vectorToLlvm, ")"));
  finisher.runFor({"gpu.func"}, concat("gpu.module(convert-gpu-to-nvvm",
                                       isBare ? "{use-bare-ptr-memref-call-conv}" : "", ")"));
}

/// Outlining copies a global in shared memory into the kernels' module, and leaves the original.
bool hostHasSharedGlobal(mlir::ModuleOp module) {
  return llvm::any_of(module.getOps<mlir::memref::GlobalOp>(), [](mlir::memref::GlobalOp global) {
    return llvm::isa_and_present<gpu::AddressSpaceAttr>(global.getType().getMemorySpace());
  });
}

void lowerHost(Finisher &finisher, bool isBare) {
  if (hostHasSharedGlobal(finisher.module))
    finisher.run("symbol-dce");
  if (lacksTokens(finisher.module))
    finisher.run("func.func(gpu-async-region)");
  finisher.runFor({"vector"}, vectorToLlvm);
  finisher.runFor({"math.expm1"}, "convert-math-to-libm");
  finisher.runFor({"math"}, "convert-math-to-llvm{approximate-log1p=false}");
  finisher.runFor({"math"}, "convert-math-to-libm");
  if (finisher.has({"func", "memref", "arith", "cf", "index", "ub", "complex",
                    "builtin.unrealized_conversion_cast"}))
    finisher.run(concat("gpu-to-llvm", isBare ? "{use-bare-pointers-for-kernels}" : ""));
  finisher.runFor({"func", "memref", "arith", "cf", "index", "ub", "complex"}, "convert-to-llvm");
  finisher.runFor({"builtin.unrealized_conversion_cast"}, "reconcile-unrealized-casts");
}

/// The option that links libdevice, where a kernel calls it.
std::string libdeviceOption(mlir::ModuleOp module) {
  for (mlir::Operation *op : opsIn(module))
    if (auto function = llvm::dyn_cast<mlir::LLVM::LLVMFuncOp>(op);
        function && function.isExternal() && function.getName().starts_with("__nv_")) {
      requireLibdevice(toolkit().libdevice, function.getName().str());
      const std::string path = toolkit().libdevice.string();
      return concat(" l=", path.find(' ') == std::string::npos ? path : concat('"', path, '"'));
    }
  return "";
}

void serializeKernels(Finisher &finisher, const Target &target) {
  if (llvm::any_of(finisher.module.getOps<gpu::GPUModuleOp>(),
                   [](gpu::GPUModuleOp kernels) { return !kernels.getTargetsAttr(); }))
    finisher.run(concat("nvvm-attach-target{chip=sm_", target.sm, " features=+ptx",
                        gpuLimits(target.sm).ptxVersion, " O=3}"));
  if (finisher.has({"gpu.module"}))
    finisher.run(concat("gpu-module-to-binary{format=isa", libdeviceOption(finisher.module), "}"));
}

} // namespace

void finishForGpu(Finisher &finisher, const Target &target) {
  if (!finisher.has({"gpu.launch", "gpu.launch_func"}))
    throw VariantFailure(FailureKind::CompileError,
                         "the recipe made no GPU kernel: its output has no gpu.launch and no "
                         "gpu.launch_func");
  finishToLoops(finisher);
  finisher.runFor({"vector.multi_reduction"}, "func.func(lower-vector-multi-reduction)");
  finisher.runFor({"vector.mask"}, "func.func(lower-vector-mask)");
  finisher.runFor({"affine.vector_load", "affine.vector_store"}, "lower-affine");
  finisher.runFor({"vector.transfer_read", "vector.transfer_write"},
                  "convert-vector-to-scf{full-unroll}");
  finisher.runFor({"memref.alloca_scope"}, "canonicalize");
  finisher.runFor({"complex"}, "convert-complex-to-standard");
  finisher.runFor({"memref.realloc"}, "expand-realloc");
  finisher.runFor({"memref.reshape"}, "memref-expand");
  finisher.runFor({"memref.subview", "memref.expand_shape", "memref.collapse_shape",
                   "memref.extract_strided_metadata"},
                  "expand-strided-metadata");
  finisher.runFor({"affine"}, "lower-affine");
  finisher.runFor({"math.ipowi"}, "convert-math-to-funcs");
  finisher.runFor({"arith.ceildivsi", "arith.ceildivui", "arith.floordivsi"}, "arith-expand");
  // An alloca in a loop would grow the stack in every iteration.
  if (hasWithin<gpu::LaunchOp>(finisher.module, "memref.alloca"))
    finisher.run("func.func(buffer-loop-hoisting)");
  finisher.runFor({"gpu.launch"}, "gpu-launch-sink-index-computations,gpu-kernel-outlining");

  const bool isBare = hasBarePointers(finisher.module);
  lowerKernels(finisher, isBare);
  lowerHost(finisher, isBare);
  serializeKernels(finisher, target);
}

} // namespace lowtune
