#include "core/import/Int4.h"

#include "core/import/LoopBuilder.h"
#include "core/import/Normalize.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/DialectResourceBlobManager.h"

namespace lowtune {
namespace {

using namespace mlir;

bool isInt4(Type type) { return type.isSignlessInteger(4); }

/// Null unless the type is a static tensor of i4.
RankedTensorType packedTypeOf(Type type) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !isInt4(tensor.getElementType()) || !tensor.hasStaticShape() ||
      tensor.getRank() == 0 || tensor.getEncoding())
    return nullptr;
  SmallVector<int64_t> shape(tensor.getShape());
  shape.back() = (shape.back() + 1) / 2;
  return RankedTensorType::get(shape, IntegerType::get(type.getContext(), 8));
}

Value integer(ImplicitLocOpBuilder &b, Type type, int64_t value) {
  return arith::ConstantOp::create(b, b.getIntegerAttr(type, value));
}

/// Gives `tensor` its packed type, and its users what `b` unpacks from it.
void unpackForUsers(LoopBuilder &b, Value tensor) {
  const auto type = cast<RankedTensorType>(tensor.getType());
  const SmallVector<OpOperand *> uses(llvm::make_pointer_range(tensor.getUses()));
  tensor.setType(packedTypeOf(type));
  const Value unpacked = b.tensorOf(
      b.tabulate(type.getShape(), type.getElementType(), [&](LoopBuilder::Values point) -> Value {
        const AffineExpr last = b.getAffineDimExpr(0);
        const Value half = affine::AffineApplyOp::create(b, ArrayRef{last % 2}, point.back());
        point.back() = affine::AffineApplyOp::create(b, ArrayRef{last.floorDiv(2)}, point.back());
        const Value byte = b.read(tensor, point),
                    high = arith::ShRUIOp::create(b, byte, integer(b, byte.getType(), 4)),
                    isLow = arith::CmpIOp::create(b, arith::CmpIPredicate::slt, half, b.index(1));
        return arith::TruncIOp::create(b, type.getElementType(),
                                       arith::SelectOp::create(b, isLow, byte, high));
      }));
  for (OpOperand *use : uses)
    use->set(unpacked);
}

/// Null for a constant of one value, which takes no memory.
TypedAttr packedValueOf(arith::ConstantOp constant, RankedTensorType packed) {
  makeConstantsDense(constant);
  if (const auto elided = dyn_cast<DenseResourceElementsAttr>(constant.getValue()))
    return DenseResourceElementsAttr::get(packed, elided.getRawHandle());
  const auto dense = dyn_cast<DenseElementsAttr>(constant.getValue());
  if (!dense || dense.isSplat() || dense.empty())
    return nullptr;
  const int64_t length = dense.getType().getShape().back();
  std::vector<std::uint8_t> bytes(packed.getNumElements());
  for (auto [position, value] : llvm::enumerate(dense.getValues<APInt>())) {
    const int64_t row = static_cast<int64_t>(position) / length,
                  column = static_cast<int64_t>(position) % length;
    bytes[row * packed.getShape().back() + column / 2] |= value.getZExtValue() << (column % 2 * 4);
  }
  return DenseElementsAttr::get(packed, ArrayRef(bytes));
}

/// How an op reads an i4.
enum class Reading : std::uint8_t { LowBits, Signed, Unsigned };

Reading readingOf(Operation *op) {
  using namespace arith;
  if (auto comparison = dyn_cast<CmpIOp>(op))
    return comparison.getPredicate() < CmpIPredicate::ult ? Reading::Signed : Reading::Unsigned;
  if (isa<ExtSIOp, SIToFPOp, IndexCastOp, DivSIOp, RemSIOp, FloorDivSIOp, CeilDivSIOp, ShRSIOp,
          MaxSIOp, MinSIOp>(op))
    return Reading::Signed;
  if (isa<ExtUIOp, UIToFPOp, IndexCastUIOp, DivUIOp, RemUIOp, CeilDivUIOp, ShLIOp, ShRUIOp, MaxUIOp,
          MinUIOp>(op))
    return Reading::Unsigned;
  if (isa<AddIOp, SubIOp, MulIOp, AndIOp, OrIOp, XOrIOp, SelectOp, TruncIOp>(op) ||
      !llvm::is_contained({"arith", "math"}, op->getName().getDialectNamespace()))
    return Reading::LowBits;
  reject(op->getLoc(), "'", spell(op->getName()), "' cannot take an i4; extend it to i8 first");
}

/// The number in the low half of a byte. Vectors of bytes have no shifts, so it is made in `type`.
Value extended(ImplicitLocOpBuilder &b, Value byte, Type type, Reading reading) {
  const Value wide = type == byte.getType() ? byte : arith::ExtUIOp::create(b, type, byte);
  if (reading == Reading::Unsigned)
    return arith::AndIOp::create(b, wide, integer(b, type, 15));
  const Value distance = integer(b, type, type.getIntOrFloatBitWidth() - 4);
  return arith::ShRSIOp::create(b, arith::ShLIOp::create(b, wide, distance), distance);
}

void replaceInt4Types(Operation *module) {
  const Type i8 = IntegerType::get(module->getContext(), 8);
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](IntegerType type) { return isInt4(type) ? i8 : type; });
  replacer.addReplacement([&](IntegerAttr value) {
    return isInt4(value.getType()) ? IntegerAttr::get(i8, value.getValue().sext(8)) : value;
  });
  replacer.addReplacement([&](DenseIntElementsAttr values) {
    const Attribute wide =
        isInt4(values.getElementType())
            ? values.mapValues(i8, [](const APInt &value) { return value.sext(8); })
            : values;
    return std::pair{wide, WalkResult::skip()};
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true, /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

/// For an op that had operands of i4, and now has bytes.
void extendOperands(Operation *op, Reading reading) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (isa<arith::ExtSIOp, arith::ExtUIOp>(op)) {
    op->getResult(0).replaceAllUsesWith(
        extended(b, op->getOperand(0), op->getResult(0).getType(), reading));
    op->erase();
    return;
  }
  const Type type = isa<arith::SIToFPOp, arith::UIToFPOp>(op) ? b.getI32Type() : b.getI8Type();
  for (OpOperand &operand : op->getOpOperands())
    operand.set(extended(b, operand.get(), type, reading));
}

} // namespace

void packInt4Tensors(func::FuncOp function) {
  for (Operation *op : opsIn(function)) {
    auto constant = dyn_cast<arith::ConstantOp>(op);
    const RankedTensorType type = constant ? packedTypeOf(constant.getType()) : nullptr;
    if (const TypedAttr value = type ? packedValueOf(constant, type) : nullptr) {
      constant.setValueAttr(value);
      LoopBuilder b(op);
      b.setInsertionPointAfter(op);
      unpackForUsers(b, constant);
    }
  }
  LoopBuilder b(&function.front().front());
  for (const Value argument : function.getArguments())
    if (packedTypeOf(argument.getType()))
      unpackForUsers(b, argument);
  function.setType(
      b.getFunctionType(function.front().getArgumentTypes(), function.getResultTypes()));
}

void holdInt4InBytes(Operation *module) {
  std::vector<std::pair<Operation *, Reading>> users;
  for (Operation *op : opsIn(module))
    if (llvm::any_of(op->getOperandTypes(), isInt4))
      users.emplace_back(op, readingOf(op));
    else if (llvm::any_of(op->getResultTypes(), isInt4))
      users.emplace_back(op, Reading::LowBits);
  if (users.empty())
    return;
  replaceInt4Types(module);
  for (auto [op, reading] : users) {
    // What cannot overflow four bits may well overflow a byte with anything in its upper half.
    if (auto wraps = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
      op->setAttr(wraps.getIntegerOverflowAttrName(),
                  arith::IntegerOverflowFlagsAttr::get(op->getContext(), {}));
    if (reading != Reading::LowBits) {
      extendOperands(op, reading);
    } else if (isa<arith::TruncIOp>(op) && op->getOperandTypes() == op->getResultTypes()) {
      op->replaceAllUsesWith(op->getOperands());
      op->erase();
    }
  }
}

} // namespace lowtune
