// From kernel functions to LLVM IR. The runtime provides the threads.
#include "core/Error.h"
#include "core/lower/Kernels.h"
#include "core/lower/Steps.h"
#include "core/math/Math.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

namespace lowtune {

void takeThreadAsArgument(mlir::func::FuncOp function) {
  mlir::IRRewriter rewriter(function);
  const unsigned last = function.getNumArguments();
  (void)function.insertArgument(last, rewriter.getIndexType(), {}, function.getLoc());
  for (mlir::Operation &loop : llvm::make_early_inc_range(function.front())) {
    if (!llvm::isa<mlir::scf::ParallelOp, mlir::affine::AffineParallelOp>(loop))
      continue;
    mlir::Block &body = loop.getRegion(0).front();
    body.getTerminator()->erase();
    rewriter.inlineBlockBefore(&body, &loop, function.getArgument(last));
    loop.erase();
  }
}

void expandMathForCpu(mlir::ModuleOp module, Precision precision) {
  if (precision != Precision::Strict)
    approximateMath(module);
  callLibmForExpm1(module);
  expandMinMax(module);
  emulateBFloat(module);
}

/// Gives the function `name` the ABI of a LowtuneCpuKernel.
static void addEntryPoint(llvm::Module &module, const std::string &name) {
  llvm::IRBuilder<> b(module.getContext());
  llvm::Type *pointer = b.getPtrTy(), *word = b.getInt64Ty();
  llvm::Function *body = module.getFunction(name);
  body->setName(bodyOf(name));
  body->setLinkage(llvm::Function::InternalLinkage);
  body->addFnAttr(llvm::Attribute::NoInline);
  body->setAlignment(llvm::Align(bodyAlignment));

  auto *entry = llvm::Function::Create(
      llvm::FunctionType::get(b.getVoidTy(), {pointer, pointer, word}, false),
      llvm::Function::ExternalLinkage, name, module);
  b.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", entry));
  auto loadAt = [&](llvm::Type *type, llvm::Value *array, unsigned position) {
    return b.CreateLoad(type, b.CreateConstGEP1_32(type, array, position));
  };
  const bool hasAtomics =
      llvm::any_of(llvm::instructions(*body), std::mem_fn(&llvm::Instruction::isAtomic));
  std::vector<llvm::Value *> arguments;
  unsigned nextCounter = 0;
  for (llvm::Argument &parameter : llvm::drop_end(body->args())) {
    const bool isBuffer = parameter.getType()->isPointerTy();
    // A share has no barrier, so only an atomic touches an element that another share writes.
    if (isBuffer && !hasAtomics)
      parameter.addAttr(llvm::Attribute::NoAlias);
    arguments.push_back(isBuffer ? loadAt(pointer, entry->getArg(0), parameter.getArgNo())
                                 : loadAt(word, entry->getArg(1), nextCounter++));
  }
  arguments.push_back(entry->getArg(2));
  b.CreateCall(body, arguments);
  b.CreateRetVoid();
}

void lowerForCpu(mlir::ModuleOp module, std::span<const Kernel> kernels, Precision precision) {
  lowerCommonOps(module);
  for (const Kernel &kernel : kernels)
    takeThreadAsArgument(module.lookupSymbol<mlir::func::FuncOp>(kernel.name));
  expandMathForCpu(module, precision);
  runLowering(module, "arith-expand,convert-scf-to-cf,"
                      "convert-math-to-llvm{approximate-log1p=false},convert-math-to-libm,"
                      "convert-vector-to-llvm,convert-func-to-llvm{use-bare-ptr-memref-call-conv},"
                      "convert-to-llvm,reconcile-unrealized-casts");
}

std::unique_ptr<llvm::Module> translateForCpu(mlir::ModuleOp module,
                                              std::span<const Kernel> kernels,
                                              llvm::LLVMContext &context) {
  std::unique_ptr<llvm::Module> code = mlir::translateModuleToLLVMIR(module, context);
  if (!code)
    throw VariantFailure(FailureKind::CompileError, "an operation has no lowering to LLVM IR");
  // Helpers that the passes outlined must not collide with those of other tasks.
  for (llvm::Function &function : *code)
    if (!function.isDeclaration())
      function.setLinkage(llvm::Function::InternalLinkage);
  for (const Kernel &kernel : kernels)
    addEntryPoint(*code, kernel.name);
  return code;
}

} // namespace lowtune
