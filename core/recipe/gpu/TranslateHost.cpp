// Takes the binaries out of a finished module, and translates the rest to LLVM IR.
#include "core/import/Report.h"
#include "core/recipe/Finish.h"
#include "core/recipe/gpu/Host.h"
#include "core/recipe/gpu/PtxEntry.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"

namespace lowtune::offload {
namespace {

namespace gpu = mlir::gpu;
namespace LLVM = mlir::LLVM;

/// Parts of the host code will run on the GPU.
constexpr const char *deviceTriple = "nvptx64-nvidia-cuda";
constexpr const char *deviceLayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64";

[[noreturn]] void fail(const std::string &reason) {
  throw VariantFailure(FailureKind::CompileError, reason);
}

/// The object that MLIR's own translation would embed.
gpu::ObjectAttr selectedObject(gpu::BinaryOp binary) {
  const auto objects = llvm::to_vector(binary.getObjects().getAsRange<gpu::ObjectAttr>());
  auto handler =
      llvm::dyn_cast_if_present<gpu::SelectObjectAttr>(binary.getOffloadingHandlerAttr());
  const mlir::Attribute wanted = handler ? handler.getTarget() : nullptr;
  auto index = llvm::dyn_cast_if_present<mlir::IntegerAttr>(wanted);
  for (auto [position, object] : llvm::enumerate(objects))
    if (!wanted || object.getTarget() == wanted || (index && index.getValue() == position))
      return object;
  fail(concat("gpu.binary @", binary.getName().str(), " lacks the object that it selects"));
}

Module imageOf(gpu::BinaryOp binary) {
  const gpu::ObjectAttr object = selectedObject(binary);
  const llvm::StringRef contents = object.getObject().getValue();
  if (object.getTarget().getDialect().getNamespace() != "nvvm")
    fail(concat("gpu.binary @", binary.getName().str(), " is for ", spell(object.getTarget()),
                ", but lowtune runs only #nvvm.target"));
  if (object.getFormat() == gpu::CompilationTarget::Offload)
    fail(concat("gpu.binary @", binary.getName().str(),
                " holds LLVM bitcode; use the format isa, bin or fatbin"));
  if (object.getFormat() == gpu::CompilationTarget::Assembly)
    return {.ptx = declareDynamicSharedMemory(contents.rtrim('\0'))};
  const auto bytes = std::as_bytes(std::span(contents));
  return {.binary = {bytes.begin(), bytes.end()}};
}

void replaceByCall(gpu::LaunchFuncOp launch, const std::string &callee, mlir::ModuleOp module) {
  if (launch.hasClusterSize())
    fail("lowtune cannot launch clusters of blocks");
  mlir::ImplicitLocOpBuilder builder(launch.getLoc(), launch);
  mlir::Value sharedBytes = launch.getDynamicSharedMemorySize();
  if (!sharedBytes)
    sharedBytes = LLVM::ConstantOp::create(builder, builder.getI32Type(), 0);
  llvm::SmallVector<mlir::Value> operands{launch.getGridSizeX(),
                                          launch.getGridSizeY(),
                                          launch.getGridSizeZ(),
                                          launch.getBlockSizeX(),
                                          launch.getBlockSizeY(),
                                          launch.getBlockSizeZ(),
                                          sharedBytes};
  llvm::append_range(operands, launch.getKernelOperands());
  const auto types = llvm::to_vector(mlir::ValueRange(operands).getTypes());
  if (!llvm::all_of(types, LLVM::isCompatibleType) || !launch->use_empty())
    fail(concat("gpu-to-llvm did not lower the launch of ", spell(launch.getKernel())));

  auto top = mlir::OpBuilder::atBlockEnd(module.getBody());
  const auto type = LLVM::LLVMFunctionType::get(top.getType<LLVM::LLVMVoidType>(), types);
  LLVM::CallOp::create(builder, LLVM::LLVMFuncOp::create(top, launch.getLoc(), callee, type),
                       operands);
  launch.erase();
}

} // namespace

Host translateHost(mlir::ModuleOp module, llvm::LLVMContext &context) {
  Host host;
  llvm::DenseMap<mlir::StringAttr, int> images;
  for (gpu::BinaryOp binary : llvm::make_early_inc_range(module.getOps<gpu::BinaryOp>())) {
    images[binary.getSymNameAttr()] = host.ownImage();
    host.images.push_back(imageOf(binary));
    binary.erase();
  }
  std::map<std::string, LaunchSite> sites;
  for (mlir::Operation *op : opsIn(module)) {
    auto launch = llvm::dyn_cast<gpu::LaunchFuncOp>(op);
    if (!launch)
      continue;
    const auto image = images.find(launch.getKernelModuleName());
    if (image == images.end())
      fail(concat(spell(launch.getKernel()), " is in no gpu.binary at the top of the module"));
    const std::string callee = concat("lowtune.launch.", sites.size());
    sites[callee] = {{image->second, launch.getKernelName().str()}, describe(launch.getLoc())};
    replaceByCall(launch, callee, module);
  }
  mlir::Builder builder(module);
  module->setAttr("llvm.target_triple", builder.getStringAttr(deviceTriple));
  module->setAttr("llvm.data_layout", builder.getStringAttr(deviceLayout));
  host.module = translateFinished(module, context);
  for (auto &[callee, site] : sites)
    host.sites[host.module->getFunction(callee)] = std::move(site);
  return host;
}

} // namespace lowtune::offload
