// Makes the host code one function, whose arguments are the task's buffers and the globals.
#include "core/Error.h"
#include "core/recipe/EntryPoint.h"
#include "core/recipe/RecipeTask.h"
#include "core/recipe/gpu/Host.h"
#include "core/recipe/gpu/RuntimeCalls.h"

#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/Error.h"

namespace lowtune::offload {
namespace {

using namespace llvm;

void runPasses(llvm::Module &module, const char *pipeline) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  Error error = unwrap(LLVMRunPasses(wrap(&module), pipeline, nullptr, options));
  LLVMDisposePassBuilderOptions(options);
  if (error)
    throw InternalError(toString(std::move(error)));
}

/// Calls the entry point. A scalar that --arg has fixed is read from a constant.
Function *addCaller(Function &entry, const Task &task, std::size_t globals) {
  llvm::Module &module = *entry.getParent();
  IRBuilder<> b(module.getContext());
  const std::vector<Type *> pointers(task.buffers.size() + globals, b.getPtrTy());
  Function *caller = Function::Create(FunctionType::get(b.getVoidTy(), pointers, false),
                                      Function::ExternalLinkage, "lowtune_host", module);
  b.SetInsertPoint(BasicBlock::Create(b.getContext(), "", caller));
  Value *table = b.CreateAlloca(ArrayType::get(b.getPtrTy(), task.buffers.size()));
  const std::vector<Parameter> &arguments = task.recipe->signature.arguments;
  for (unsigned i = 0; i < task.buffers.size(); ++i) {
    Value *buffer = caller->getArg(i);
    if (const auto bits = i < arguments.size() ? arguments[i].fixedBits : std::nullopt)
      buffer = new GlobalVariable(module, b.getInt64Ty(), true, GlobalValue::PrivateLinkage,
                                  b.getInt64(*bits));
    b.CreateStore(buffer, b.CreateConstGEP1_32(b.getPtrTy(), table, i));
  }
  b.CreateCall(&entry, table);
  b.CreateRetVoid();
  return caller;
}

void inlineAllInto(Function &caller) {
  llvm::Module &module = *caller.getParent();
  for (Function &function : module)
    if (!function.isDeclaration() && &function != &caller) {
      function.setLinkage(Function::InternalLinkage);
      function.removeFnAttr(Attribute::NoInline);
      function.removeFnAttr(Attribute::OptimizeNone);
      function.addFnAttr(Attribute::AlwaysInline);
    }
  runPasses(module, "always-inline");
  for (Instruction &instruction : instructions(caller))
    if (auto *call = dyn_cast<CallBase>(&instruction);
        call && !(call->getCalledFunction() && call->getCalledFunction()->isDeclaration()))
      throw VariantFailure(FailureKind::CompileError,
                           "the host code has a recursive or an indirect call");
  for (Function &function : module)
    if (&function != &caller)
      function.deleteBody();
}

/// Whether the memory of one iteration may be reached in the next, through `iter_args` or
/// because its address is stored.
bool isCarried(AllocaInst &allocation, const LoopInfo &loops) {
  SmallSetVector<Instruction *, 16> derived;
  derived.insert(&allocation);
  for (std::size_t i = 0; i < derived.size(); ++i)
    for (User *user : derived[i]->users()) {
      auto *next = cast<Instruction>(user);
      if (isa<PHINode>(next) && loops.isLoopHeader(next->getParent()) &&
          loops.getLoopFor(next->getParent())->contains(&allocation))
        return true;
      if (auto *store = dyn_cast<StoreInst>(next); store &&
                                                   store->getValueOperand() == derived[i] &&
                                                   loops.getLoopFor(allocation.getParent()))
        return true;
      if (!isa<LoadInst>(next))
        derived.insert(next);
    }
  return false;
}

/// One buffer then serves all iterations, and a scalar in it can become a value. False where
/// none was left to move.
bool hoistAllocations(Function &function) {
  const LoopInfo loops((DominatorTree(function)));
  BasicBlock &entry = function.getEntryBlock();
  bool hasMoved = false;
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *allocation = dyn_cast<AllocaInst>(&instruction);
        allocation && allocation->getParent() != &entry &&
        isa<Constant>(allocation->getArraySize()) && !isCarried(*allocation, loops)) {
      allocation->moveBefore(entry.begin());
      hasMoved = true;
    }
  return hasMoved;
}

Buffer bufferOf(const GlobalVariable &global) {
  if (!global.hasInitializer())
    throw VariantFailure(FailureKind::CompileError,
                         concat("the global ", global.getName().str(), " has no value"));
  Blob data = Blob::of(bytesOf(*global.getInitializer(), global.getDataLayout()));
  return {.element = Scalar::I8,
          .size = std::ssize(data.bytes()),
          .role = global.isConstant() ? BufferRole::Constant : BufferRole::State,
          .read = true,
          .written = !global.isConstant(),
          .data = std::move(data)};
}

void passGlobalsAsArguments(Host &host) {
  for (GlobalVariable &global : make_early_inc_range(host.module->globals())) {
    convertUsersOfConstantsToInstructions({&global});
    if (none_of(global.users(), IsaPred<Instruction>))
      continue;
    IRBuilder<> b(&*host.function->getEntryBlock().begin());
    global.replaceUsesWithIf(
        b.CreateAddrSpaceCast(host.function->getArg(host.buffers.size()), global.getType()),
        [](const Use &use) { return isa<Instruction>(use.getUser()); });
    host.buffers.push_back(bufferOf(global));
    global.setInitializer(nullptr);
    global.setLinkage(GlobalValue::ExternalLinkage);
  }
}

} // namespace

void flattenHost(Host &host, const Task &task) {
  llvm::Module &module = *host.module;
  StripDebugInfo(module);
  Function *entry = addEntryPoint(module, task.recipe->signature, "lowtune.entry");
  for (Instruction &instruction : instructions(entry))
    if (isa<MemCpyInst>(instruction))
      instruction.setMetadata(transferMark, MDNode::get(module.getContext(), {}));
  // Each scalar may add a global.
  host.function = addCaller(*entry, task, module.global_size() + task.buffers.size());
  inlineAllInto(*host.function);
  replaceRuntimeCalls(*host.function);
  // As descriptors are taken apart, sizes become constant and addresses leave memory, which lets
  // more allocations move.
  for (int round = 0; hoistAllocations(*host.function) || round < 2; ++round)
    runPasses(module, "function(sroa,sccp,instcombine<no-verify-fixpoint>,simplifycfg,adce)");
  for (Instruction &instruction : make_early_inc_range(instructions(host.function)))
    if (isa<AssumeInst, NoAliasScopeDeclInst>(instruction))
      instruction.eraseFromParent();
  runPasses(module, "function(lower-switch,adce,loop-simplify)");
  host.buffers = task.buffers;
  passGlobalsAsArguments(host);
}

} // namespace lowtune::offload
