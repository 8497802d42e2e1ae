// How LLVM's values are laid out for kernels.
#include "core/Error.h"
#include "core/recipe/gpu/Host.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/ScopedPrinter.h"

#include <cstring>

namespace lowtune::offload {
namespace {

using namespace llvm;

void visitLeaves(Type *type, SmallVector<unsigned> &path,
                 function_ref<void(Type *, ArrayRef<unsigned>)> visit) {
  if (!type->isAggregateType())
    return visit(type, path);
  const bool isArray = type->isArrayTy();
  const unsigned count = isArray ? type->getArrayNumElements() : type->getStructNumElements();
  for (unsigned i = 0; i < count; ++i) {
    path.push_back(i);
    visitLeaves(type->getContainedType(isArray ? 0 : i), path, visit);
    path.pop_back();
  }
}

/// `to` is filled with zeros.
void write(const Constant &constant, const DataLayout &layout, std::byte *to) {
  Type *type = constant.getType();
  if (isa<UndefValue>(constant) || constant.isNullValue())
    return;
  if (const auto *data = dyn_cast<ConstantDataSequential>(&constant)) {
    std::memcpy(to, data->getRawDataValues().data(), data->getRawDataValues().size());
  } else if (isa<ConstantInt, ConstantFP>(constant) && !type->isVectorTy()) {
    const APInt bits = isa<ConstantInt>(constant)
                           ? cast<ConstantInt>(constant).getValue()
                           : cast<ConstantFP>(constant).getValue().bitcastToAPInt();
    std::memcpy(to, bits.getRawData(), layout.getTypeStoreSize(type));
  } else if (constant.getAggregateElement(0U)) {
    auto *fields = dyn_cast<StructType>(type);
    for (unsigned i = 0; const Constant *element = constant.getAggregateElement(i); ++i)
      write(*element, layout,
            to + (fields ? layout.getStructLayout(fields)->getElementOffset(i)
                         : i * layout.getTypeAllocSize(element->getType())));
  } else {
    throw VariantFailure(FailureKind::CompileError,
                         concat("the host code has a constant that lowtune cannot copy to the "
                                "GPU: ",
                                to_string(constant).substr(0, 200)));
  }
}

} // namespace

void forEachLeaf(llvm::Type *type,
                 llvm::function_ref<void(llvm::Type *, llvm::ArrayRef<unsigned>)> visit) {
  SmallVector<unsigned> path;
  visitLeaves(type, path, visit);
}

Bytes bytesOf(const llvm::Constant &constant, const llvm::DataLayout &layout) {
  Bytes bytes(layout.getTypeAllocSize(constant.getType()));
  write(constant, layout, bytes.data());
  return bytes;
}

} // namespace lowtune::offload
