// TOSA's lowering takes nearly all integers to be signed. Where that matters, an unsigned op is
// computed on its values less half their range, which keeps their order and their distance from a
// zero point.
#include "core/import/Upgrade.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr StringRef shiftable[] = {
    "argmax",           "avg_pool2d", "clamp",      "conv2d",        "conv3d",
    "depthwise_conv2d", "equal",      "greater",    "greater_equal", "matmul",
    "maximum",          "minimum",    "reduce_max", "reduce_min",    "transpose_conv2d"};
/// These ignore the sign, or are lowered with it in mind.
constexpr StringRef harmless[] = {
    "add",     "bitwise_and", "bitwise_not", "bitwise_or", "bitwise_xor", "concat",
    "cond_if", "const",       "gather",      "identity",   "max_pool2d",  "pad",
    "rescale", "reshape",     "reverse",     "scatter",    "select",      "slice",
    "sub",     "tile",        "transpose",   "while_loop", "yield"};

bool isUnsigned(Type type) {
  return isa<RankedTensorType>(type) && getElementTypeOrSelf(type).isUnsignedInteger();
}

RankedTensorType signless(Type type) {
  const auto tensor = cast<RankedTensorType>(type);
  return RankedTensorType::get(
      tensor.getShape(), IntegerType::get(type.getContext(), tensor.getElementTypeBitWidth()));
}

APInt flipped(const APInt &value) { return value ^ APInt::getSignMask(value.getBitWidth()); }

Value make(OpBuilder &b, Location location, StringRef name, ValueRange operands, Type type,
           ArrayRef<NamedAttribute> attributes = {}) {
  return b.create(OperationState(location, name, operands, type, attributes))->getResult(0);
}

Value constant(OpBuilder &b, Location location, DenseElementsAttr values) {
  return make(b, location, "tosa.const", {}, values.getType(), b.getNamedAttr("values", values));
}

Value withMask(OpBuilder &b, StringRef name, Value value, const APInt &bits) {
  const auto type = cast<RankedTensorType>(value.getType());
  const auto mask =
      DenseElementsAttr::get(type.clone(SmallVector<int64_t>(type.getRank(), 1)), bits);
  return make(b, value.getLoc(), name, {value, constant(b, value.getLoc(), mask)}, type);
}

Value flipSignBit(OpBuilder &b, Value value) {
  return withMask(b, "tosa.bitwise_xor", value,
                  APInt::getSignMask(getElementTypeOrSelf(value).getIntOrFloatBitWidth()));
}

Value recast(OpBuilder &b, Value value, Type type) {
  if (value.getType() == type)
    return value;
  return UnrealizedConversionCastOp::create(b, value.getLoc(), type, value).getResult(0);
}

/// A zero point has to stay a constant.
Value shifted(OpBuilder &b, Value value) {
  const RankedTensorType type = signless(value.getType());
  if (Operation *source = value.getDefiningOp(); source && isNamed(source, "tosa.const"))
    if (const auto values = source->getAttrOfType<DenseIntElementsAttr>("values");
        values && values.getType() == value.getType())
      return constant(b, value.getLoc(), values.mapValues(type.getElementType(), flipped));
  return flipSignBit(b, recast(b, value, type));
}

void shift(Operation *op) {
  OpBuilder b(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isUnsigned(operand.get().getType()))
      operand.set(shifted(b, operand.get()));
  for (const StringRef name : {"min_val", "max_val"})
    if (const auto bound = op->getAttrOfType<IntegerAttr>(name);
        bound && bound.getType().isUnsignedInteger())
      op->setAttr(name, b.getIntegerAttr(b.getIntegerType(bound.getValue().getBitWidth()),
                                         flipped(bound.getValue())));
  const Type type = op->getResult(0).getType();
  if (!isUnsigned(type))
    return;
  Operation *signedOp = b.clone(*op);
  signedOp->getResult(0).setType(signless(type));
  op->getResult(0).replaceAllUsesWith(recast(b, flipSignBit(b, signedOp->getResult(0)), type));
  op->erase();
}

bool castsIntegers(Operation *op) {
  auto holdsIntegers = [](Type type) {
    return isa<RankedTensorType>(type) && getElementTypeOrSelf(type).isInteger();
  };
  return isNamed(op, "tosa.cast") && op->getNumOperands() == 1 && op->getNumResults() == 1 &&
         holdsIntegers(op->getOperand(0).getType()) && holdsIntegers(op->getResult(0).getType());
}

/// The signed cast, less the sign bits that it has added to an unsigned value.
void castSignless(Operation *op) {
  OpBuilder b(op);
  const Value source = op->getOperand(0);
  const Type type = op->getResult(0).getType();
  const RankedTensorType from = signless(source.getType()), to = signless(type);
  Value value = make(b, op->getLoc(), "tosa.cast", recast(b, source, from), to);
  if (isUnsigned(source.getType()) && from.getElementTypeBitWidth() < to.getElementTypeBitWidth())
    value =
        withMask(b, "tosa.bitwise_and", value,
                 APInt::getLowBitsSet(to.getElementTypeBitWidth(), from.getElementTypeBitWidth()));
  op->getResult(0).replaceAllUsesWith(recast(b, value, type));
  op->erase();
}

bool isTosaAmong(Operation *op, ArrayRef<StringRef> names) {
  return op->getName().getDialectNamespace() == "tosa" &&
         llvm::is_contained(names, op->getName().stripDialect());
}

/// Upstream lowers these two on signless elements only. Shape inference does not see through the
/// casts, so they wait until it has run.
bool needsSignless(Operation *op) {
  return isTosaAmong(op, {"concat", "slice"}) && op->getNumResults() == 1 &&
         isUnsigned(op->getResult(0).getType()) &&
         cast<ShapedType>(op->getResult(0).getType()).hasStaticShape() &&
         llvm::all_of(op->getOperandTypes(), [](Type type) {
           return !isa<ShapedType>(type) || cast<ShapedType>(type).hasStaticShape();
         });
}

void moveSignless(Operation *op) {
  OpBuilder b(op);
  for (OpOperand &operand : op->getOpOperands())
    if (isUnsigned(operand.get().getType()))
      operand.set(recast(b, operand.get(), signless(operand.get().getType())));
  const Type type = op->getResult(0).getType();
  Value moved = b.clone(*op)->getResult(0);
  moved.setType(signless(type));
  op->getResult(0).replaceAllUsesWith(recast(b, moved, type));
  op->erase();
}

} // namespace

void upgradeUnsigned(Operation *module) {
  for (Operation *op : opsIn(module)) {
    const bool takesUnsigned = llvm::any_of(op->getOperandTypes(), isUnsigned);
    if (takesUnsigned && isTosaAmong(op, shiftable) && op->getNumResults() == 1)
      shift(op);
    else if (castsIntegers(op) && (takesUnsigned || isUnsigned(op->getResult(0).getType())))
      castSignless(op);
    else if (needsSignless(op))
      moveSignless(op);
  }
}

void rejectUnsigned(Operation *module) {
  auto hasUnsigned = [](Type type) { return getElementTypeOrSelf(type).isUnsignedInteger(); };
  for (Operation *op : opsIn(module))
    if (op->getName().getDialectNamespace() == "tosa" && !isTosaAmong(op, harmless) &&
        (llvm::any_of(op->getResultTypes(), hasUnsigned) ||
         (!isNamed(op, "tosa.cast") && llvm::any_of(op->getOperandTypes(), hasUnsigned))))
      reject(
          op->getLoc(), "'", spell(op->getName()),
          "' is not supported on unsigned integers; put a tosa.rescale to a signed type around it");
}

} // namespace lowtune
