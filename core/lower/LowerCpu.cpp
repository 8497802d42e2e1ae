// From kernel functions to LLVM IR, with libgomp for the threads.
#include "core/Error.h"
#include "core/lower/Kernels.h"
#include "core/reference/Math.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"

namespace lowtune {

/// Leaves the body of the loop over the threads, with the thread's number as a last argument.
static void takeThreadAsArgument(mlir::func::FuncOp function) {
  mlir::IRRewriter rewriter(function);
  const unsigned last = function.getNumArguments();
  (void)function.insertArgument(last, rewriter.getIndexType(), {}, function.getLoc());
  for (auto loop : llvm::make_early_inc_range(function.getOps<mlir::scf::ParallelOp>())) {
    loop.getBody()->getTerminator()->erase();
    rewriter.inlineBlockBefore(loop.getBody(), loop, function.getArgument(last));
    loop.erase();
  }
}

/// Gives the function `name` the kernel ABI. libgomp may start fewer threads than it is asked for,
/// so each takes every n-th share.
static void addEntryPoint(llvm::Module &module, const std::string &name, int64_t threads) {
  llvm::LLVMContext &context = module.getContext();
  llvm::IRBuilder<> b(context);
  llvm::Type *pointer = b.getPtrTy(), *word = b.getInt64Ty();
  llvm::Function *body = module.getFunction(name);
  body->setName(name + "_body");
  body->setLinkage(llvm::Function::InternalLinkage);
  body->addFnAttr(llvm::Attribute::NoInline);
  auto define = [&](const std::string &symbol, llvm::ArrayRef<llvm::Type *> parameters,
                    auto linkage) {
    auto *function = llvm::Function::Create(
        llvm::FunctionType::get(b.getVoidTy(), parameters, false), linkage, symbol, module);
    b.SetInsertPoint(llvm::BasicBlock::Create(context, "", function));
    return function;
  };
  auto loadAt = [&](llvm::Type *type, llvm::Value *array, unsigned position) {
    return b.CreateLoad(type, b.CreateConstGEP1_32(type, array, position));
  };
  auto callBody = [&](llvm::Value *buffers, llvm::Value *counters, llvm::Value *share) {
    std::vector<llvm::Value *> arguments;
    unsigned nextCounter = 0;
    for (llvm::Argument &parameter : llvm::drop_end(body->args())) {
      const bool isBuffer = parameter.getType()->isPointerTy();
      // A share has no barrier, so it never touches an element that another share writes.
      if (isBuffer)
        parameter.addAttr(llvm::Attribute::NoAlias);
      arguments.push_back(isBuffer ? loadAt(pointer, buffers, parameter.getArgNo())
                                   : loadAt(word, counters, nextCounter++));
    }
    arguments.push_back(share);
    b.CreateCall(body, arguments);
  };

  llvm::Function *worker = nullptr;
  if (threads > 1) {
    worker = define(name + "_worker", {pointer}, llvm::Function::InternalLinkage);
    auto ask = [&](const char *what) {
      return b.CreateSExt(b.CreateCall(module.getOrInsertFunction(what, b.getInt32Ty())), word);
    };
    llvm::Value *first = ask("omp_get_thread_num"), *team = ask("omp_get_num_threads");
    llvm::BasicBlock *entry = b.GetInsertBlock(),
                     *loop = llvm::BasicBlock::Create(context, "", worker);
    llvm::BasicBlock *done = llvm::BasicBlock::Create(context, "", worker);
    b.CreateBr(loop);
    b.SetInsertPoint(loop);
    llvm::PHINode *share = b.CreatePHI(word, 2);
    callBody(loadAt(pointer, worker->getArg(0), 0), loadAt(pointer, worker->getArg(0), 1), share);
    llvm::Value *next = b.CreateAdd(share, team);
    share->addIncoming(first, entry);
    share->addIncoming(next, loop);
    b.CreateCondBr(b.CreateICmpSLT(next, b.getInt64(threads)), loop, done);
    b.SetInsertPoint(done);
    b.CreateRetVoid();
  }

  llvm::Function *entry = define(name, {pointer, pointer}, llvm::Function::ExternalLinkage);
  if (worker) {
    llvm::Value *shared = b.CreateAlloca(pointer, b.getInt32(2));
    for (unsigned position : {0U, 1U})
      b.CreateStore(entry->getArg(position), b.CreateConstGEP1_32(pointer, shared, position));
    b.CreateCall(module.getOrInsertFunction("GOMP_parallel", b.getVoidTy(), pointer, pointer,
                                            b.getInt32Ty(), b.getInt32Ty()),
                 {worker, shared, b.getInt32(threads), b.getInt32(0)});
  } else {
    callBody(entry->getArg(0), entry->getArg(1), b.getInt64(0));
  }
  b.CreateRetVoid();
}

void lowerForCpu(mlir::ModuleOp module, std::span<const Kernel> kernels, Precision precision) {
  lowerCommonOps(module);
  for (const Kernel &kernel : kernels)
    takeThreadAsArgument(module.lookupSymbol<mlir::func::FuncOp>(kernel.name));
  if (precision != Precision::Strict)
    approximateMath(module);
  callLibmForExpm1(module);
  expandMinMax(module);
  emulateBFloat(module);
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
    addEntryPoint(*code, kernel.name, kernel.grid.x);
  return code;
}

} // namespace lowtune
