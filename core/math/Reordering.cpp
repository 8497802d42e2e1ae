#include "core/math/Reordering.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace lowtune {
namespace {

using mlir::Operation;
using mlir::Value;
namespace arith = mlir::arith;

void addFlag(Operation *op, arith::FastMathFlags flag) {
  auto flagged = llvm::cast<arith::ArithFastMathInterface>(op);
  const arith::FastMathFlagsAttr before = flagged.getFastMathFlagsAttr();
  op->setAttr(
      flagged.getFastMathAttrName(),
      arith::FastMathFlagsAttr::get(op->getContext(), before ? before.getValue() | flag : flag));
}

/// The operands through which a sum so far can reach the op's result.
mlir::ValueRange carriersOf(Operation *op) {
  if (llvm::isa_and_present<arith::AddFOp>(op))
    return op->getOperands();
  if (llvm::isa_and_present<arith::SubFOp>(op))
    return op->getOperands().take_front();
  if (llvm::isa_and_present<arith::SelectOp>(op))
    return op->getOperands().drop_front();
  return {};
}

/// Flags the additions on the way from an accumulator's old value to its new one.
class Accumulation {
public:
  explicit Accumulation(llvm::function_ref<bool(Value)> isOld) : isOld(isOld) {}

  /// Says whether there is such a way to `value`.
  bool flagUpTo(Value value) {
    if (const auto known = reached.find(value); known != reached.end())
      return known->second;
    Operation *op = value.getDefiningOp();
    bool carries = false;
    for (const Value operand : carriersOf(op))
      carries |= flagUpTo(operand);
    // Every variant keeps the order of sums in 8 bits.
    if (carries && !llvm::isa<arith::SelectOp>(op) && value.getType().isFloat() &&
        !value.getType().isFloat(8))
      addFlag(op, arith::FastMathFlags::reassoc);
    return reached[value] = carries || isOld(value);
  }

private:
  llvm::function_ref<bool(Value)> isOld;
  llvm::DenseMap<Value, bool> reached;
};

template <typename Load, typename Store>
bool isLoadFor(Value value, Store store) {
  auto load = value.getDefiningOp<Load>();
  return load && load.getMemRef() == store.getMemRef();
}

template <typename Store>
void flagUpdate(Store store) {
  Accumulation([&](Value value) {
    return isLoadFor<mlir::memref::LoadOp>(value, store) ||
           isLoadFor<mlir::affine::AffineLoadOp>(value, store);
  }).flagUpTo(store.getValueToStore());
}

} // namespace

void allowReordering(Operation *root) {
  root->walk([](Operation *op) {
    if (llvm::isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(op))
      addFlag(op, arith::FastMathFlags::contract);
  });
  root->walk(flagUpdate<mlir::memref::StoreOp>);
  root->walk(flagUpdate<mlir::affine::AffineStoreOp>);
  root->walk([](mlir::LoopLikeOpInterface loop) {
    for (const auto pair : llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues()))
      Accumulation([&](Value value) {
        return value == std::get<0>(pair);
      }).flagUpTo(std::get<1>(pair));
  });
}

} // namespace lowtune
