#include "core/recipe/EntryPoint.h"

#include "core/Error.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace lowtune {
namespace {

using llvm::Value;

/// How a function takes its memrefs and gives those that are results.
struct Convention {
  bool barePointers = false;
  bool resultsAreArguments = false;
};

bool isArray(const Parameter &parameter) { return parameter.kind != ParameterKind::Scalar; }
int partsOf(const Parameter &parameter) { return parameter.isComplex ? 2 : 1; }
std::size_t rankOf(const Parameter &p) { return p.shape.size() - (p.isComplex ? 1 : 0); }

class EntryBuilder {
public:
  EntryBuilder(llvm::Function &callee, llvm::Function &entry, const Signature &signature)
      : callee(callee), entry(entry), signature(signature),
        b(llvm::BasicBlock::Create(entry.getContext(), "", &entry)) {}

  void build() {
    const Convention convention = findConvention();
    std::vector<Value *> operands;
    std::vector<std::size_t> returned;
    for (std::size_t i = 0; i < signature.arguments.size() + signature.results.size(); ++i) {
      addresses.push_back(
          b.CreateLoad(b.getPtrTy(), b.CreateConstGEP1_64(b.getPtrTy(), entry.getArg(0), i)));
      if (isPassed(i, convention))
        pass(i, convention, operands);
      else
        returned.push_back(i);
    }
    Value *result = b.CreateCall(&callee, operands);
    for (auto [position, i] : llvm::enumerate(returned))
      take(i, returned.size() == 1 ? result : b.CreateExtractValue(result, position));
    freeReturned();
    b.CreateRetVoid();
  }

private:
  const Parameter &parameter(std::size_t i) const {
    const std::size_t arguments = signature.arguments.size();
    return i < arguments ? signature.arguments[i] : signature.results[i - arguments];
  }

  bool isPassed(std::size_t i, Convention convention) const {
    return i < signature.arguments.size() ||
           (convention.resultsAreArguments && isArray(parameter(i)));
  }

  llvm::Type *scalarType(const Parameter &p) {
    llvm::Type *type = b.getIntNTy(p.element == Scalar::I1 ? 1 : 8 * byteSize(p.element));
    if (p.element == Scalar::F16 || p.element == Scalar::BF16)
      type = p.element == Scalar::F16 ? b.getHalfTy() : b.getBFloatTy();
    if (p.element == Scalar::F32 || p.element == Scalar::F64)
      type = p.element == Scalar::F32 ? b.getFloatTy() : b.getDoubleTy();
    return p.isComplex ? llvm::StructType::get(type, type) : type;
  }

  /// An index may have been given any width.
  bool isScalarOf(llvm::Type *type, const Parameter &p) {
    return type == scalarType(p) || (p.isIndex && type->isIntegerTy());
  }

  bool fits(Convention convention) {
    llvm::ArrayRef<llvm::Type *> rest = callee.getFunctionType()->params();
    auto next = [&] { return rest.empty() ? b.getVoidTy() : rest.consume_front(); };
    std::vector<const Parameter *> returned;
    for (std::size_t i = 0; i < signature.arguments.size() + signature.results.size(); ++i) {
      const Parameter &p = parameter(i);
      if (!isPassed(i, convention)) {
        returned.push_back(&p);
        continue;
      }
      if (isArray(p) ? !next()->isPointerTy() : !isScalarOf(next(), p))
        return false;
      for (std::size_t field = 0;
           isArray(p) && !convention.barePointers && field < 2 + 2 * rankOf(p); ++field)
        if (llvm::Type *type = next(); field == 0 ? !type->isPointerTy() : !type->isIntegerTy())
          return false;
    }
    llvm::Type *result = callee.getReturnType();
    if (!rest.empty() || returned.empty() != result->isVoidTy() ||
        (returned.size() > 1 &&
         (!result->isStructTy() || result->getStructNumElements() != returned.size())))
      return false;
    return llvm::all_of(llvm::enumerate(returned), [&](auto entry) {
      llvm::Type *type =
          returned.size() == 1 ? result : result->getStructElementType(entry.index());
      const Parameter &p = *entry.value();
      if (!isArray(p))
        return isScalarOf(type, p);
      return convention.barePointers
                 ? type->isPointerTy()
                 : type->isStructTy() && type->getStructNumElements() == (rankOf(p) > 0 ? 5 : 3);
    });
  }

  Convention findConvention() {
    for (const bool resultsAreArguments : {true, false})
      for (const bool barePointers : {false, true})
        if (fits({barePointers, resultsAreArguments}))
          return {barePointers, resultsAreArguments};
    throw VariantFailure(FailureKind::CompileError,
                         concat("the recipe changes the arguments or results of @", signature.name,
                                ", so that it cannot be called as the original is"));
  }

  void pass(std::size_t i, Convention convention, std::vector<Value *> &operands) {
    const Parameter &p = parameter(i);
    auto nextType = [&] { return callee.getArg(operands.size())->getType(); };
    auto addPointer = [&] { operands.push_back(b.CreateAddrSpaceCast(addresses[i], nextType())); };
    auto addNumber = [&](std::int64_t n) {
      operands.push_back(llvm::ConstantInt::get(nextType(), n));
    };
    if (!isArray(p)) {
      Value *scalar = b.CreateLoad(scalarType(p), addresses[i]);
      operands.push_back(p.isIndex ? b.CreateSExtOrTrunc(scalar, nextType()) : scalar);
      return;
    }
    addPointer();
    if (convention.barePointers)
      return;
    addPointer();
    addNumber(p.offset / partsOf(p));
    for (std::size_t d = 0; d < rankOf(p); ++d)
      addNumber(p.shape[d]);
    for (std::size_t d = 0; d < rankOf(p); ++d)
      addNumber(p.strides[d] / partsOf(p));
  }

  /// Copies what the function has returned into buffer `i`.
  void take(std::size_t i, Value *value) {
    const Parameter &p = parameter(i);
    if (!isArray(p)) {
      b.CreateStore(p.isIndex ? b.CreateSExtOrTrunc(value, b.getInt64Ty()) : value, addresses[i]);
      return;
    }
    const std::int64_t bytes = p.span() * byteSize(p.element);
    if (value->getType()->isPointerTy()) {
      b.CreateMemCpy(addresses[i], {}, value, {}, bytes);
      allocations.push_back(value);
      return;
    }
    auto field = [&](llvm::ArrayRef<unsigned> path) {
      return b.CreateSExtOrTrunc(b.CreateExtractValue(value, path), b.getInt64Ty());
    };
    std::vector<Value *> strides;
    Value *isDense = b.getTrue();
    for (unsigned d = 0; d < rankOf(p); ++d) {
      strides.push_back(field({4, d}));
      if (p.shape[d] > 1)
        isDense = b.CreateAnd(
            isDense, b.CreateICmpEQ(strides.back(), b.getInt64(p.strides[d] / partsOf(p))));
    }
    Value *start = b.CreateGEP(scalarType(p), b.CreateExtractValue(value, 1), field({2}));
    if (bytes > 0)
      branch(
          isDense, [&] { b.CreateMemCpy(addresses[i], {}, start, {}, bytes); },
          [&] { gather(p, start, strides, addresses[i]); });
    allocations.push_back(b.CreateExtractValue(value, 0));
  }

  void gather(const Parameter &p, Value *start, llvm::ArrayRef<Value *> strides, Value *to) {
    llvm::BasicBlock *before = b.GetInsertBlock(), *loop = newBlock(), *after = newBlock();
    b.CreateBr(loop);
    b.SetInsertPoint(loop);
    llvm::PHINode *element = b.CreatePHI(b.getInt64Ty(), 2);
    Value *rest = element, *offset = b.getInt64(0);
    for (std::size_t d = strides.size(); d-- > 0;) {
      offset =
          b.CreateAdd(offset, b.CreateMul(b.CreateURem(rest, b.getInt64(p.shape[d])), strides[d]));
      rest = b.CreateUDiv(rest, b.getInt64(p.shape[d]));
    }
    llvm::Type *type = scalarType(p);
    b.CreateStore(b.CreateLoad(type, b.CreateGEP(type, start, offset)),
                  b.CreateGEP(type, to, element));
    Value *next = b.CreateAdd(element, b.getInt64(1));
    element->addIncoming(b.getInt64(0), before);
    element->addIncoming(next, loop);
    b.CreateCondBr(b.CreateICmpULT(next, b.getInt64(p.span() / partsOf(p))), loop, after);
    b.SetInsertPoint(after);
  }

  /// A result may also be an argument, another result, or a global. MLIR marks the last with
  /// 0xdeadbeef.
  void freeReturned() {
    llvm::Module &module = *entry.getParent();
    if (!module.getFunction("malloc") && !module.getFunction("aligned_alloc"))
      return;
    std::vector<Value *> others = addresses;
    others.push_back(b.CreateIntToPtr(b.getInt64(0xdeadbeef), b.getPtrTy()));
    for (Value *allocation : allocations) {
      Value *isOwned = b.getTrue();
      for (Value *other : others)
        isOwned = b.CreateAnd(isOwned, b.CreateICmpNE(allocation, other));
      branch(
          isOwned,
          [&] {
            b.CreateCall(module.getOrInsertFunction("free", b.getVoidTy(), b.getPtrTy()),
                         allocation);
          },
          [] {});
      others.push_back(allocation);
    }
  }

  llvm::BasicBlock *newBlock() { return llvm::BasicBlock::Create(entry.getContext(), "", &entry); }

  void branch(Value *condition, llvm::function_ref<void()> then,
              llvm::function_ref<void()> otherwise) {
    llvm::BasicBlock *yes = newBlock(), *no = newBlock(), *after = newBlock();
    b.CreateCondBr(condition, yes, no);
    for (auto [block, fill] : {std::pair(yes, then), std::pair(no, otherwise)}) {
      b.SetInsertPoint(block);
      fill();
      b.CreateBr(after);
    }
    b.SetInsertPoint(after);
  }

  llvm::Function &callee, &entry;
  const Signature &signature;
  llvm::IRBuilder<> b;
  std::vector<Value *> addresses, allocations;
};

} // namespace

llvm::Function *addEntryPoint(llvm::Module &module, const Signature &signature,
                              const std::string &name) {
  llvm::Function *callee = module.getFunction(signature.name);
  if (!callee || callee->isDeclaration())
    throw VariantFailure(FailureKind::CompileError,
                         concat("the recipe's output has no function @", signature.name));
  llvm::LLVMContext &context = module.getContext();
  auto *entry =
      llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(context),
                                                     {llvm::PointerType::get(context, 0)}, false),
                             llvm::Function::ExternalLinkage, name, module);
  EntryBuilder(*callee, *entry, signature).build();
  return entry;
}

} // namespace lowtune
