#include "core/import/StoredWeights.h"

#include "core/ScalarNames.h"
#include "core/import/Report.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace lowtune {

using namespace mlir;

static constexpr StringLiteral fileAttribute = "lowtune.file", offsetAttribute = "lowtune.offset",
                               apartAttribute = "lowtune.apart";

void setStoredValues(Operation *global, const Blob &values, bool isApart) {
  Builder b(global);
  global->setAttr(fileAttribute, b.getStringAttr(values.file.name()));
  global->setAttr(offsetAttribute, b.getI64IntegerAttr(values.offset));
  if (isApart)
    global->setAttr(apartAttribute, b.getUnitAttr());
}

void rejectStoredValues(Operation *op) {
  for (const StringLiteral name : {fileAttribute, offsetAttribute, apartAttribute})
    if (op->hasAttr(name))
      reject(op->getLoc(), "the attribute ", name.str(),
             " holds only within the import that printed ", "it; give lowtune the original file");
}

std::optional<Scalar> storedScalar(Type element) {
  if (element.isIndex())
    return Scalar::I64;
  return scalarNamed(element.isInteger() ? concat("i", element.getIntOrFloatBitWidth())
                                         : spell(element));
}

ConstantName constantNameOf(Operation *op) {
  auto global = cast<memref::GlobalOp>(op);
  const auto given = op->getAttrOfType<StringAttr>(weightNameAttribute);
  return {given ? given.str() : global.getName().str(), global.getType().getShape().vec(),
          op->hasAttr(apartAttribute)};
}

std::optional<Buffer> storedBuffer(Operation *global) {
  const auto file = global->getAttrOfType<StringAttr>(fileAttribute);
  if (!file)
    return std::nullopt;
  const MemRefType type = cast<memref::GlobalOp>(global).getType();
  Buffer buffer{.element = *storedScalar(type.getElementType()),
                .size = type.getNumElements(),
                .role = BufferRole::Constant,
                .named = constantNameOf(global)};
  buffer.data = {.file = SharedFile::reopen(file.str()),
                 .offset = global->getAttrOfType<IntegerAttr>(offsetAttribute).getInt(),
                 .size = buffer.bytes()};
  return buffer;
}

} // namespace lowtune
