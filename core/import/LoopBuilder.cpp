// Writes loops over static buffers.
#include "core/import/LoopBuilder.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {

using namespace mlir;

Value LoopBuilder::index(int64_t value) { return arith::ConstantIndexOp::create(*this, value); }

Value LoopBuilder::read(Value array, ValueRange point) {
  if (isa<TensorType>(array.getType()))
    return tensor::ExtractOp::create(*this, array, point);
  return memref::LoadOp::create(*this, array, point);
}

void LoopBuilder::write(Value element, Value buffer, ValueRange point) {
  memref::StoreOp::create(*this, element, buffer, point);
}

Value LoopBuilder::apply(Region &region, ValueRange arguments) {
  IRMapping values;
  values.map(region.getArguments(), arguments);
  for (Operation &op : region.front().without_terminator())
    clone(op, values);
  return values.lookupOrDefault(region.front().getTerminator()->getOperand(0));
}

LoopBuilder::Values LoopBuilder::loop(Value count, ValueRange initial,
                                      function_ref<Values(Value, ValueRange)> body) {
  const Value zero = index(0), one = index(1);
  auto fill = [&](OpBuilder &inside, Location, Value i, ValueRange carried) {
    const InsertionGuard guard(*this);
    setInsertionPointToEnd(inside.getInsertionBlock());
    scf::YieldOp::create(*this, body(i, carried));
  };
  return scf::ForOp::create(*this, zero, count, one, initial, fill).getResults();
}

void LoopBuilder::forEach(Shape shape, function_ref<void(const Values &)> body) {
  const InsertionGuard guard(*this);
  const Value zero = index(0), one = index(1);
  Values point;
  for (const int64_t extent : shape) {
    auto level = scf::ForOp::create(*this, zero, index(extent), one);
    point.push_back(level.getInductionVar());
    setInsertionPointToStart(level.getBody());
  }
  body(point);
}

Value LoopBuilder::buffer(Shape shape, Type element) {
  return memref::AllocOp::create(*this, MemRefType::get(shape, element));
}

Value LoopBuilder::bufferLike(Value array) {
  return buffer(shapeOf(array), getElementTypeOrSelf(array));
}

Value LoopBuilder::tabulate(Shape shape, Type element,
                            function_ref<Value(const Values &)> compute) {
  const Value result = buffer(shape, element);
  forEach(shape, [&](const Values &point) { write(compute(point), result, point); });
  return result;
}

void LoopBuilder::copy(Value array, Value buffer) {
  forEach(shapeOf(array), [&](const Values &point) { write(read(array, point), buffer, point); });
}

Value LoopBuilder::copyOf(Value array) {
  const Value result = bufferLike(array);
  copy(array, result);
  return result;
}

Value LoopBuilder::tensorOf(Value buffer) {
  const auto type = RankedTensorType::get(shapeOf(buffer), getElementTypeOrSelf(buffer));
  return bufferization::ToTensorOp::create(*this, type, buffer, /*restrict=*/true,
                                           /*writable=*/!isa<BlockArgument>(buffer));
}

} // namespace lowtune
