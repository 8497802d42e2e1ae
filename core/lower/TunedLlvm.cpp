// The entry comes from the tuned MLIR, whose kernels lose their bodies. Those that were timed are
// then linked in their place.
#include "core/lower/TunedLlvm.h"

#include "core/Error.h"
#include "core/codegen/CpuCode.h"
#include "core/import/Context.h"
#include "core/lower/Kernels.h"
#include "core/lower/Pipeline.h"
#include "core/lower/Steps.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/SourceMgr.h"

namespace lowtune {
namespace {

using OwnedCode = std::unique_ptr<llvm::Module>;

/// The schedule has chosen how far loops are unrolled and vectorised, and clang must not again.
void keepLoops(llvm::Function &function) {
  if (function.isDeclaration())
    return;
  llvm::LLVMContext &context = function.getContext();
  llvm::MDNode *hint =
      llvm::MDNode::get(context, llvm::MDString::get(context, "llvm.loop.disable_nonforced"));
  llvm::SmallVector<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>> edges;
  llvm::FindFunctionBackedges(function, edges);
  llvm::DenseMap<const llvm::BasicBlock *, llvm::MDNode *> ofHeader, ofLatch;
  for (const auto &[latch, header] : edges) {
    llvm::MDNode *&loop = ofHeader[header];
    if (!loop) {
      loop = llvm::MDNode::getDistinct(context, {nullptr, hint});
      loop->replaceOperandWith(0, loop);
    }
    ofLatch[latch] = loop;
  }
  for (llvm::BasicBlock &block : function)
    if (llvm::MDNode *loop = ofLatch.lookup(&block))
      block.getTerminator()->setMetadata(llvm::LLVMContext::MD_loop, loop);
}

OwnedCode timedCode(const Task &task, const Target &target, const std::string &config,
                    llvm::LLVMContext &context) {
  const IrDumps dumps = dumpTask(task, target, config, "llvm-opt");
  if (dumps.stages.empty())
    throw VariantFailure(FailureKind::CompileError, dumps.failure);
  llvm::SMDiagnostic error;
  OwnedCode code = llvm::parseAssemblyString(dumps.stages.front().text, error, context);
  if (!code)
    throw InternalError(
        concat("the LLVM IR of task ", task.key, " does not parse: ", error.getMessage().str()));
  llvm::for_each(*code, keepLoops);
  return code;
}

/// Drops the entry points that lowtune's runtime calls, and exports the bodies behind them.
void exposeBodies(llvm::Module &code, std::vector<std::string> &bodies) {
  for (llvm::Function &entry : llvm::make_early_inc_range(code))
    if (!entry.isDeclaration() && entry.hasExternalLinkage() &&
        code.getFunction(bodyOf(entry.getName().str()))) {
      bodies.push_back(bodyOf(entry.getName().str()));
      entry.eraseFromParent();
    }
  for (const std::string &name : bodies)
    if (llvm::Function *body = code.getFunction(name))
      body->setLinkage(llvm::Function::ExternalLinkage);
}

OwnedCode hostCode(const Program &program, const Target &target,
                   const std::vector<std::string> &configs, llvm::ArrayRef<std::string> bodies,
                   llvm::LLVMContext &llvmContext) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  mlir::OwningOpRef<mlir::ModuleOp> module =
      mlir::ModuleOp::create(mlir::UnknownLoc::get(context.get()));
  emitTuned(*module, program, target, configs);
  const mlir::SymbolTable symbols(*module);
  for (const std::string &name : bodies) {
    auto body = symbols.lookup<mlir::func::FuncOp>(name);
    body.eraseBody();
    body->removeAttr("llvm.linkage");
  }
  runLowering(*module,
              concat("symbol-dce,lower-affine,convert-scf-to-openmp{num-threads=", target.threads,
                     "},canonicalize,expand-strided-metadata,lower-affine,"
                     "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"));
  OwnedCode code = mlir::translateModuleToLLVMIR(*module, llvmContext, program.signature.name);
  if (!code)
    throw InternalError("the entry function has no lowering to LLVM IR");
  optimizeForCpu(*code, target.cpu);
  return code;
}

void link(llvm::Module &whole, OwnedCode part) {
  if (llvm::Linker::linkModules(whole, std::move(part)))
    throw InternalError("the LLVM IR of the tasks does not link");
}

} // namespace

std::string printTunedLlvm(const Program &program, const Target &target,
                           const std::vector<std::string> &configs, CodeForm form) {
  llvm::LLVMContext context;
  auto kernels = std::make_unique<llvm::Module>(program.signature.name, context);
  std::vector<std::string> bodies;
  for (auto [task, config] : llvm::zip_equal(program.tasks, configs)) {
    OwnedCode code = timedCode(task, target, config, context);
    if (!target.isCuda())
      exposeBodies(*code, bodies);
    link(*kernels, std::move(code));
  }
  if (target.isCuda())
    return llvm::to_string(*kernels);

  const OwnedCode whole = hostCode(program, target, configs, bodies, context);
  link(*whole, std::move(kernels));
  for (const std::string &name : bodies)
    whole->getFunction(name)->setLinkage(llvm::Function::InternalLinkage);
  for (llvm::Function &function : *whole)
    if (!function.isDeclaration())
      for (const auto &[name, value] : functionAttributes(target.cpu))
        function.addFnAttr(name, value);
  return form == CodeForm::Assembly ? assemblyForCpu(*whole, target.cpu) : llvm::to_string(*whole);
}

} // namespace lowtune
