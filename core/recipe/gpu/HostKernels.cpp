// Compiles the functions that were split off the host code as kernels.
#include "core/Error.h"
#include "core/codegen/DeviceCode.h"
#include "core/recipe/gpu/Host.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

namespace lowtune::offload {
namespace {

using namespace llvm;

/// Gives the function's name to a kernel that takes its aggregates field by field, and calls it.
void wrapInKernel(Function &function) {
  SmallVector<Type *> leaves;
  for (Type *parameter : function.getFunctionType()->params())
    forEachLeaf(parameter, [&](Type *leaf, ArrayRef<unsigned>) { leaves.push_back(leaf); });
  IRBuilder<> b(function.getContext());
  Function *kernel = Function::Create(FunctionType::get(b.getVoidTy(), leaves, false),
                                      Function::ExternalLinkage, "", function.getParent());
  kernel->takeName(&function);
  kernel->setCallingConv(CallingConv::PTX_Kernel);
  b.SetInsertPoint(BasicBlock::Create(b.getContext(), "", kernel));
  SmallVector<Value *> arguments;
  llvm::Argument *next = kernel->arg_begin();
  for (Type *parameter : function.getFunctionType()->params()) {
    Value *whole = PoisonValue::get(parameter);
    forEachLeaf(parameter, [&](Type *, ArrayRef<unsigned> path) {
      whole = path.empty() ? next++ : b.CreateInsertValue(whole, next++, path);
    });
    arguments.push_back(whole);
  }
  b.CreateCall(&function, arguments);
  b.CreateRetVoid();
}

/// The name in libm, for doubles, of what NVPTX has no exact instruction for; otherwise empty.
StringRef libmNameOf(const Instruction &instruction) {
  if (instruction.getOpcode() == Instruction::FRem)
    return "fmod";
  const auto *call = dyn_cast<CallInst>(&instruction);
  if (!call || !call->getCalledFunction()->isDeclaration())
    return {};
  const StringRef name = call->getCalledFunction()->getName();
  if (isa<IntrinsicInst>(call)) {
    const StringRef base = name.split('.').second.split('.').first;
    const bool isInLibm =
        is_contained({"exp", "exp2", "exp10", "log", "log2", "log10", "pow", "powi", "sin", "cos",
                      "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "ldexp"},
                     base);
    return isInLibm ? base : "";
  }
  if (call->getType()->isFloatTy() && name.ends_with("f"))
    return name.drop_back();
  if (call->getType()->isDoubleTy())
    return name;
  throw VariantFailure(FailureKind::CompileError,
                       concat("the host code calls ", name.str(), ", which cannot run on the GPU"));
}

/// Floats of 16 bits are computed as f32.
Value *callLibdevice(IRBuilder<> &b, StringRef name, Type *type, ArrayRef<Value *> operands) {
  if (auto *vector = dyn_cast<FixedVectorType>(type)) {
    Value *result = PoisonValue::get(type);
    for (unsigned lane = 0; lane < vector->getNumElements(); ++lane) {
      const auto lanes = map_to_vector(operands, [&](Value *operand) {
        return operand->getType()->isVectorTy() ? b.CreateExtractElement(operand, lane) : operand;
      });
      result = b.CreateInsertElement(result,
                                     callLibdevice(b, name, vector->getElementType(), lanes), lane);
    }
    return result;
  }
  Type *wide = type->isDoubleTy() ? type : b.getFloatTy();
  const auto arguments = map_to_vector(operands, [&](Value *operand) {
    return operand->getType()->isIntegerTy() ? b.CreateSExtOrTrunc(operand, b.getInt32Ty())
                                             : b.CreateFPCast(operand, wide);
  });
  const FunctionCallee callee = b.GetInsertBlock()->getModule()->getOrInsertFunction(
      concat("__nv_", name.str(), wide->isFloatTy() ? "f" : ""),
      FunctionType::get(wide, map_to_vector(arguments, std::mem_fn(&Value::getType)), false));
  return b.CreateFPCast(b.CreateCall(callee, arguments), type);
}

void useLibdevice(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    const StringRef name = libmNameOf(instruction);
    if (name.empty())
      continue;
    IRBuilder<> b(&instruction);
    SmallVector<Value *> operands(instruction.operands());
    if (isa<CallInst>(instruction))
      operands.pop_back();
    instruction.replaceAllUsesWith(callLibdevice(b, name, instruction.getType(), operands));
    instruction.eraseFromParent();
  }
}

} // namespace

lowtune::Module compileHostKernels(Host &host, const Trace &trace, int sm) {
  std::map<std::string, std::int64_t> largestBlocks;
  for (const TracedLaunch &launch : trace.launches)
    if (launch.kernel.image == host.ownImage()) {
      std::int64_t &threads = largestBlocks[launch.kernel.name];
      threads = std::max(threads, launch.block.x);
    }
  if (largestBlocks.empty())
    return {};

  std::exchange(host.function, nullptr)->eraseFromParent();
  for (Function &function : *host.module)
    useLibdevice(function);
  std::vector<Kernel> kernels;
  for (const auto &[name, threads] : largestBlocks) {
    wrapInKernel(*host.module->getFunction(name));
    kernels.push_back({.name = name, .block = {.x = threads}});
  }
  // ptxas runs later, on the kernels as they are launched.
  return compileForDevice(*host.module, sm, kernels, {.libdevice = toolkit().libdevice});
}

} // namespace lowtune::offload
