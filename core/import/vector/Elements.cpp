//   %t = memref.alloca() : memref<4xvector<8xf32>>          %t = memref.alloca() : memref<4x8xf32>
//   %v = memref.load %t[%i]                           =>    %v = vector.load %t[%i, 0]
//
// Both sides of a vector.type_cast then have one type, and the cast goes.
#include "core/import/vector/Elements.h"

#include "core/import/Dialects.h"
#include "core/import/RepairAffine.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lowtune {
namespace {

using namespace mlir;

bool holdsVectors(Type type) {
  return isa<ShapedType>(type) && isa<VectorType>(cast<ShapedType>(type).getElementType());
}

bool canFlatten(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp, memref::DeallocOp, memref::CopyOp, memref::CastOp,
             memref::DimOp, memref::LoadOp, memref::StoreOp, affine::AffineLoadOp,
             affine::AffineStoreOp, vector::LoadOp, vector::StoreOp, vector::TypeCastOp>(op) &&
         !touches(op, [](Type type) {
           auto buffer = dyn_cast<MemRefType>(type);
           return holdsVectors(type) && (!buffer || !buffer.getLayout().isIdentity() ||
                                         cast<VectorType>(buffer.getElementType()).isScalable());
         });
}

MemRefType flattened(MemRefType type) {
  auto lanes = cast<VectorType>(type.getElementType());
  SmallVector<int64_t> shape(type.getShape());
  llvm::append_range(shape, lanes.getShape());
  return MemRefType::get(shape, lanes.getElementType(), AffineMap(), type.getMemorySpace());
}

/// The op's buffers have their new types.
void rewrite(Operation *op) {
  IRRewriter b(op);
  auto startOf = [&](unsigned buffer) {
    SmallVector<Value> start(op->getOperands().drop_front(buffer + 1));
    start.resize(cast<MemRefType>(op->getOperand(buffer).getType()).getRank(),
                 arith::ConstantIndexOp::create(b, op->getLoc(), 0));
    return start;
  };
  if (isa<vector::TypeCastOp>(op))
    b.replaceOp(op, op->getOperand(0));
  else if (isa<memref::LoadOp, vector::LoadOp>(op))
    b.replaceOpWithNewOp<vector::LoadOp>(op, cast<VectorType>(op->getResult(0).getType()),
                                         op->getOperand(0), startOf(0));
  else if (isa<memref::StoreOp, vector::StoreOp>(op))
    b.replaceOpWithNewOp<vector::StoreOp>(op, op->getOperand(0), op->getOperand(1), startOf(1));
}

} // namespace

void flattenVectorElements(func::FuncOp function) {
  auto opsOnElements = [&] {
    std::vector<Operation *> ops = opsIn(function);
    llvm::erase_if(ops, [](Operation *op) { return !touches(op, holdsVectors); });
    return ops;
  };
  std::vector<Operation *> ops = opsOnElements();
  if (ops.empty() || touches(function, holdsVectors) || !llvm::all_of(ops, canFlatten))
    return;
  function.getContext()->loadDialect<vector::VectorDialect>();
  for (Operation *op : ops)
    if (isa<affine::AffineLoadOp, affine::AffineStoreOp>(op))
      lowerAffineOp(op);
  ops = opsOnElements();
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (holdsVectors(result.getType()))
        result.setType(flattened(cast<MemRefType>(result.getType())));
  llvm::for_each(ops, rewrite);
}

} // namespace lowtune
