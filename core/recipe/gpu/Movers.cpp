#include "core/recipe/gpu/Movers.h"

#include "core/Error.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

namespace lowtune::offload {
namespace {

using namespace llvm;

constexpr const char *moverMark = "lowtune-mover";

/// A function with a grid-stride loop around what `emitElement` builds.
Function *mover(Module &module, const std::string &name, ArrayRef<Type *> parameters,
                function_ref<void(IRBuilder<> &, Function &, Value *index)> emitElement) {
  if (Function *known = module.getFunction(name))
    return known;
  LLVMContext &context = module.getContext();
  Function *function =
      Function::Create(FunctionType::get(Type::getVoidTy(context), parameters, false),
                       Function::InternalLinkage, name, module);
  function->addFnAttr(moverMark);
  const auto block = [&] { return BasicBlock::Create(context, "", function); };
  BasicBlock *entry = block(), *header = block(), *body = block(), *exit = block();

  IRBuilder<> b(entry);
  const auto read = [&](Intrinsic::ID special) {
    return b.CreateZExt(b.CreateIntrinsic(special, {}), b.getInt64Ty());
  };
  Value *threads = read(Intrinsic::nvvm_read_ptx_sreg_ntid_x);
  Value *base = b.CreateMul(read(Intrinsic::nvvm_read_ptx_sreg_ctaid_x), threads);
  Value *first = b.CreateAdd(base, read(Intrinsic::nvvm_read_ptx_sreg_tid_x));
  Value *step = b.CreateMul(read(Intrinsic::nvvm_read_ptx_sreg_nctaid_x), threads);
  b.CreateBr(header);

  b.SetInsertPoint(header);
  PHINode *index = b.CreatePHI(b.getInt64Ty(), 2);
  index->addIncoming(first, entry);
  b.CreateCondBr(b.CreateICmpSLT(index, function->getArg(0)), body, exit);

  b.SetInsertPoint(body);
  emitElement(b, *function, index);
  index->addIncoming(b.CreateAdd(index, step), body);
  b.CreateBr(header);

  b.SetInsertPoint(exit);
  b.CreateRetVoid();
  return function;
}

} // namespace

Function *copyFunction(llvm::Module &module, std::int64_t elementBytes, int rank) {
  IRBuilder<> types(module.getContext());
  SmallVector<Type *> parameters{types.getInt64Ty(), types.getPtrTy(), types.getPtrTy()};
  parameters.append(3 * rank, types.getInt64Ty());
  const auto copy = [&](IRBuilder<> &b, Function &function, Value *index) {
    Type *element = ArrayType::get(b.getInt8Ty(), elementBytes);
    Value *to = function.getArg(1), *from = function.getArg(2);
    for (int d = rank; d-- > 0;) {
      Value *size = function.getArg(3 + 3 * d);
      Value *position = d == 0 ? index : b.CreateURem(index, size);
      index = b.CreateUDiv(index, size);
      to = b.CreateGEP(element, to, b.CreateMul(position, function.getArg(4 + 3 * d)));
      from = b.CreateGEP(element, from, b.CreateMul(position, function.getArg(5 + 3 * d)));
    }
    const Align alignment = commonAlignment(Align(widestAccess), elementBytes);
    const std::uint64_t lane = std::min<std::uint64_t>(alignment.value(), 4);
    Type *bits = FixedVectorType::get(b.getIntNTy(8 * lane), elementBytes / lane);
    b.CreateAlignedStore(b.CreateAlignedLoad(bits, from, alignment), to, alignment);
  };
  return mover(module, concat("lowtune_copy_", elementBytes, "_", rank, "d"), parameters, copy);
}

Function *fillFunction(llvm::Module &module, int elementBits) {
  IRBuilder<> types(module.getContext());
  Type *element = types.getIntNTy(elementBits);
  const auto fill = [&](IRBuilder<> &b, Function &function, Value *index) {
    b.CreateStore(function.getArg(2), b.CreateGEP(element, function.getArg(1), index));
  };
  return mover(module, concat("lowtune_fill_", elementBits / 8),
               {types.getInt64Ty(), types.getPtrTy(), element}, fill);
}

bool isMover(const llvm::Function *function) {
  return function && function->hasFnAttribute(moverMark);
}

} // namespace lowtune::offload
