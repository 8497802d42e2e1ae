#include "core/recipe/gpu/RuntimeCalls.h"

#include "core/Error.h"
#include "core/recipe/gpu/Host.h"
#include "core/recipe/gpu/Movers.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace lowtune::offload {
namespace {

using namespace llvm;

/// memref.alloc asks for `alignment` bytes more, and then rounds the address up:
/// `(p + alignment - 1) - (p + alignment - 1) % alignment`. A buffer of a plan needs neither.
std::uint64_t paddingOf(CallInst &allocation) {
  using namespace PatternMatch;
  std::uint64_t alignment = 0;
  for (User *address : allocation.users())
    for (User *bumped : address->users())
      for (User *rest : bumped->users())
        if (match(rest, m_URem(m_Add(m_PtrToInt(m_Specific(&allocation)), m_Value()),
                               m_ConstantInt(alignment))))
          return alignment <= bufferAlignment ? alignment : 0;
  return 0;
}

Value *allocate(IRBuilder<> &b, CallInst &call, Value *bytes) {
  AllocaInst *buffer = b.CreateAlloca(
      b.getInt8Ty(), b.CreateSub(bytes, ConstantInt::get(bytes->getType(), paddingOf(call))));
  buffer->setAlignment(Align(bufferAlignment));
  return buffer;
}

/// The rank in the unranked memref {rank, descriptor} that was stored at `unranked`.
int rankAt(Value *unranked) {
  for (User *user : unranked->users())
    if (auto *store = dyn_cast<StoreInst>(user); store && store->getPointerOperand() == unranked)
      if (auto *rank =
              dyn_cast_if_present<ConstantInt>(FindInsertedValue(store->getValueOperand(), 0)))
        return static_cast<int>(rank->getSExtValue());
  throw VariantFailure(FailureKind::CompileError, "the host code copies a memref of unknown rank");
}

/// A descriptor is {allocated, aligned, offset, sizes..., strides...}, 8 bytes each.
void copyStrided(IRBuilder<> &b, CallInst &call) {
  const auto *size =
      ConstantFoldConstant(cast<Constant>(call.getArgOperand(0)), call.getDataLayout());
  const std::int64_t elementBytes = cast<ConstantInt>(size)->getSExtValue();
  const int rank = rankAt(call.getArgOperand(1));
  const auto field = [&](Value *fields, int index, Type *type) {
    return b.CreateLoad(type, b.CreateConstGEP1_32(b.getInt64Ty(), fields, index));
  };
  Value *from = field(call.getArgOperand(1), 1, b.getPtrTy());
  Value *to = field(call.getArgOperand(2), 1, b.getPtrTy());
  const auto start = [&](Value *descriptor) {
    Value *aligned = field(descriptor, 1, b.getPtrTy());
    return b.CreateGEP(ArrayType::get(b.getInt8Ty(), elementBytes), aligned,
                       field(descriptor, 2, b.getInt64Ty()));
  };
  SmallVector<Value *> arguments{b.getInt64(1), start(to), start(from)};
  for (int d = 0; d < rank; ++d) {
    Value *extent = field(from, 3 + d, b.getInt64Ty());
    arguments[0] = b.CreateMul(arguments[0], extent);
    arguments.append({extent, field(to, 3 + rank + d, b.getInt64Ty()),
                      field(from, 3 + rank + d, b.getInt64Ty())});
  }
  b.CreateCall(copyFunction(*call.getModule(), elementBytes, rank), arguments);
}

bool hasNoEffectOnPlan(const CallInst &call, StringRef name) {
  return call.isLifetimeStartOrEnd() || name.starts_with("llvm.stack") ||
         name.starts_with("mgpuStream") || name.starts_with("mgpuEvent") ||
         name.starts_with("mgpuMemHost") ||
         is_contained({"free", "mgpuMemFree", "mgpuSetDefaultDevice", "puts", "abort"}, name);
}

void replace(CallInst &call, StringRef name) {
  IRBuilder<> b(&call);
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  Value *result = call.getType()->isVoidTy() ? nullptr : Constant::getNullValue(call.getType());
  if (name == "malloc" || name == "mgpuMemAlloc")
    result = allocate(b, call, argument(0));
  else if (name == "aligned_alloc")
    result = allocate(b, call, argument(1));
  else if (name == "mgpuMemcpy")
    b.CreateMemCpy(argument(0), {}, argument(1), {}, argument(2))
        ->setMetadata(transferMark, MDNode::get(b.getContext(), {}));
  else if (name == "mgpuMemset16" || name == "mgpuMemset32")
    b.CreateCall(fillFunction(*call.getModule(), argument(1)->getType()->getIntegerBitWidth()),
                 {argument(2), argument(0), argument(1)});
  else if (name == "memrefCopy")
    copyStrided(b, call);
  else if (name.starts_with("mgpu") && !hasNoEffectOnPlan(call, name))
    throw VariantFailure(FailureKind::CompileError,
                         concat("the host code calls ", name.str(),
                                ", a part of MLIR's GPU run time that lowtune lacks"));
  else if (!hasNoEffectOnPlan(call, name))
    return;
  if (result)
    call.replaceAllUsesWith(result);
  call.eraseFromParent();
}

} // namespace

void replaceRuntimeCalls(llvm::Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->getCalledFunction())
      replace(*call, call->getCalledFunction()->getName());
}

} // namespace lowtune::offload
