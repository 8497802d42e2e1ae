// Element-wise ops, constants and masks, and the pieces of code that all lanes are made of.
#include "core/import/vector/Lanes.h"

#include "core/import/Report.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {

using namespace mlir;

[[noreturn]] static void rejectOp(Operation *op) {
  reject(op->getLoc(), "'", spell(op->getName()),
         "' is not supported on vectors; write it with other ops of vector, arith or math");
}

Operation *unmasked(Operation *op) {
  auto mask = dyn_cast<vector::MaskOp>(op);
  return mask && !mask.isEmpty() ? mask.getMaskableOp() : op;
}

Lanes::Values Lanes::indicesOf(ArrayRef<int64_t> values) {
  return llvm::map_to_vector(values, [&](int64_t value) { return b.index(value); });
}

Value Lanes::apply(AffineExpr expr, ValueRange dims) {
  return b.createOrFold<affine::AffineApplyOp>(AffineMap::get(dims.size(), 0, expr), dims);
}

Value Lanes::plus(Value x, Value y) {
  return apply(b.getAffineDimExpr(0) + b.getAffineDimExpr(1), {x, y});
}

Value Lanes::less(Value x, Value y) {
  return b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::slt, x, y);
}

Value Lanes::both(Value x, Value y) {
  return x && y ? b.createOrFold<arith::AndIOp>(x, y) : (x ? x : y);
}

Value Lanes::choose(Value condition, function_ref<Value()> yes, function_ref<Value()> no) {
  if (!condition)
    return yes();
  auto yielding = [&](function_ref<Value()> make) {
    return [this, make](OpBuilder &, Location) { scf::YieldOp::create(b, make()); };
  };
  return scf::IfOp::create(b, condition, yielding(yes), yielding(no)).getResult(0);
}

void Lanes::when(Value condition, function_ref<void()> body) {
  const OpBuilder::InsertionGuard guard(b);
  if (condition)
    b.setInsertionPointToStart(scf::IfOp::create(b, condition, false).thenBlock());
  body();
}

Value Lanes::fold(Indices ends, Value start, function_ref<Value(Indices, Value)> body) {
  Values point;
  auto descend = [&](auto &self, Value total) -> Value {
    if (point.size() == ends.size())
      return body(point, total);
    return b.loop(ends[point.size()], total, [&](Value i, ValueRange carried) {
      point.push_back(i);
      return Values{self(self, carried[0])};
    })[0];
  };
  return descend(descend, start);
}

void Lanes::forEachLane(Value vector, function_ref<void(Lane &)> body) {
  b.forEach(shapeOf(vector), [&](const Values &indices) {
    Lane lane(indices);
    body(lane);
  });
}

Value Lanes::at(Value vector, Lane &lane) {
  if (!isa<VectorType>(vector.getType()))
    return vector;
  if (const Value known = lane.known.lookup(vector))
    return known;
  const Value buffer = buffers.lookup(vector);
  const Value value = buffer ? memref::LoadOp::create(b, buffer, lane.indices)
                             : compute(cast<OpResult>(vector), lane);
  return lane.known[vector] = value;
}

Value Lanes::at(Value vector, Indices indices) {
  Lane lane(indices);
  return at(vector, lane);
}

Value Lanes::elementwise(Operation *op, unsigned result, Lane &lane) {
  OperationState state(op->getLoc(), op->getName());
  if (isa<vector::FMAOp>(op))
    state.name = OperationName("math.fma", op->getContext());
  state.addAttributes(op->getAttrs());
  for (const Value operand : op->getOperands())
    state.addOperands(at(operand, lane));
  for (const Type type : op->getResultTypes())
    state.addTypes(getElementTypeOrSelf(type));
  return b.OpBuilder::create(state)->getResult(result);
}

Value Lanes::constant(Operation *op, Indices indices) {
  const auto type = cast<VectorType>(op->getResult(0).getType());
  if (isNamed(op, "ub.poison"))
    return arith::ConstantOp::create(b, b.getZeroAttr(type.getElementType()));
  if (isa<vector::StepOp>(op))
    return indices[0];
  if (isa<vector::CreateMaskOp, vector::ConstantMaskOp>(op)) {
    auto fixed = dyn_cast<vector::ConstantMaskOp>(op);
    Value isSet;
    for (auto [d, size] :
         llvm::enumerate(fixed ? indicesOf(fixed.getMaskDimSizes()) : Values(op->getOperands())))
      isSet = both(isSet, less(indices.empty() ? b.index(0) : indices[d], size));
    return isSet;
  }
  auto values =
      isa<arith::ConstantOp>(op) ? op->getAttrOfType<DenseElementsAttr>("value") : nullptr;
  if (!values)
    return nullptr;
  if (values.isSplat())
    return arith::ConstantOp::create(b, values.getSplatValue<TypedAttr>());
  const auto stored = MemRefType::get(type.getShape(), type.getElementType());
  StringAttr &name = globals[values];
  if (!name) {
    OpBuilder detached(op->getContext());
    auto global = memref::GlobalOp::create(
        detached, op->getLoc(), concat("vector_", globals.size()), b.getStringAttr("private"),
        stored, values.reshape(RankedTensorType::get(type.getShape(), type.getElementType())),
        /*constant=*/true, /*alignment=*/nullptr);
    auto module = op->getParentOfType<ModuleOp>();
    name = SymbolTable(module).insert(global, module.getBody()->begin());
  }
  return memref::LoadOp::create(b, memref::GetGlobalOp::create(b, stored, name), indices);
}

Value Lanes::compute(OpResult result, Lane &lane) {
  Operation *op = unmasked(result.getOwner());
  auto masking = dyn_cast<vector::MaskOp>(result.getOwner());
  const Value mask = masking ? masking.getMask() : Value();
  const unsigned number = result.getResultNumber();
  const Location outer = b.getLoc();
  b.setLoc(op->getLoc());
  Value value;
  if (op->hasTrait<OpTrait::Scalarizable>())
    value = elementwise(op, number, lane);
  if (!value)
    value = loaded(op, mask, masking ? masking.getPassthru() : Value(), lane);
  if (!value)
    value = moved(op, number, lane.indices);
  if (!value)
    value = reduced(op, number, mask, lane);
  if (!value && isa<VectorType>(result.getType()))
    value = constant(op, lane.indices);
  b.setLoc(outer);
  // The builders' callbacks are MLIR's, which no exception may cross.
  if (value)
    return value;
  unsupported = unsupported ? unsupported : op;
  return arith::ConstantOp::create(b, b.getZeroAttr(getElementTypeOrSelf(result)));
}

void Lanes::storeInBuffer(OpResult vector) {
  Operation *op = vector.getOwner();
  b.setInsertionPoint(op);
  b.setLoc(op->getLoc());
  const auto type = cast<VectorType>(vector.getType());
  const Value buffer =
      memref::AllocaOp::create(b, MemRefType::get(type.getShape(), type.getElementType()));
  if (isa<vector::ShuffleOp, vector::FromElementsOp>(op))
    storeListed(op, buffer);
  else
    forEachLane(vector, [&](Lane &lane) {
      memref::StoreOp::create(b, compute(vector, lane), buffer, lane.indices);
    });
  buffers[vector] = buffer;
  if (unsupported)
    rejectOp(unsupported);
}

void Lanes::lowerConsumer(Operation *op) {
  b.setInsertionPoint(op);
  b.setLoc(op->getLoc());
  if (isa<vector::StoreOp, vector::MaskedStoreOp, vector::TransferWriteOp, vector::ScatterOp,
          vector::CompressStoreOp>(unmasked(op))) {
    auto masking = dyn_cast<vector::MaskOp>(op);
    store(unmasked(op), masking ? masking.getMask() : Value());
  } else if (op->getNumResults() > 0 && op->getName().getDialectNamespace() == "vector" &&
             op->getResult(0).getType().isIntOrIndexOrFloat()) {
    for (OpResult result : op->getResults())
      if (Lane lane; !result.use_empty())
        result.replaceAllUsesWith(compute(result, lane));
  } else {
    rejectOp(op);
  }
  if (unsupported)
    rejectOp(unsupported);
}

} // namespace lowtune
