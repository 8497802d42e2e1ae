// What vectors and complex numbers share: they are made of several scalars, so they cross the
// bounds of functions, loops and branches in memory.
//
//   %r = scf.for ... iter_args(%v = %init) {         store %init, %cell
//     ...                                            scf.for ... {
//     scf.yield %next                          =>      %v = load %cell ... store %next, %cell
//   }                                                }
//                                                    %r = load %cell
#include "core/import/Dialects.h"
#include "core/import/RepairAffine.h"
#include "core/import/vector/Elements.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {
namespace {

using namespace mlir;

bool isAggregate(Type type) { return isa<VectorType, ComplexType>(type); }

ArrayRef<int64_t> shapeOf(Type type) {
  return isa<VectorType>(type) ? cast<VectorType>(type).getShape() : ArrayRef<int64_t>();
}

SmallVector<Value> originOf(ImplicitLocOpBuilder &b, Type type) {
  return {shapeOf(type).size(), arith::ConstantIndexOp::create(b, 0)};
}

/// `from` is a tensor or a memref with the shape of `type`.
Value readWhole(ImplicitLocOpBuilder &b, Value from, Type type) {
  if (auto lanes = dyn_cast<VectorType>(type))
    return vector::TransferReadOp::create(b, lanes, from, originOf(b, type), std::nullopt,
                                          SmallVector<bool>(lanes.getRank(), true));
  if (isa<TensorType>(from.getType()))
    return tensor::ExtractOp::create(b, from, ValueRange());
  return memref::LoadOp::create(b, from, ValueRange());
}

/// The op has the new tensor as its result, if `to` is one.
Operation *writeWhole(ImplicitLocOpBuilder &b, Value value, Value to) {
  if (auto lanes = dyn_cast<VectorType>(value.getType()))
    return vector::TransferWriteOp::create(b, value, to, originOf(b, lanes),
                                           SmallVector<bool>(lanes.getRank(), true));
  if (isa<TensorType>(to.getType()))
    return tensor::InsertOp::create(b, value, to, ValueRange());
  return memref::StoreOp::create(b, value, to, ValueRange());
}

/// A buffer for each aggregate in a list of values.
class Cells {
public:
  Cells(Operation *op, TypeRange types) : taken(types.size()), cells(types.size()) {
    ImplicitLocOpBuilder b(op->getLoc(), op);
    for (auto [i, type] : llvm::enumerate(types))
      if (isAggregate(type)) {
        taken.set(i);
        cells[i] =
            memref::AllocaOp::create(b, MemRefType::get(shapeOf(type), getElementTypeOrSelf(type)));
      }
  }

  void replaceOperands(MutableOperandRange operands) const {
    ImplicitLocOpBuilder b(operands.getOwner()->getLoc(), operands.getOwner());
    for (const unsigned i : taken.set_bits())
      writeWhole(b, operands[i].get(), cells[i]);
    for (int i = taken.find_last(); i >= 0; i = taken.find_prev(i))
      operands.erase(i);
  }

  /// The list is the last arguments of the block.
  void replaceArguments(Block &block) const {
    auto b = ImplicitLocOpBuilder::atBlockBegin(block.getParentOp()->getLoc(), &block);
    replace(b, block.getArguments().take_back(cells.size()));
    block.eraseArguments([](BlockArgument argument) { return isAggregate(argument.getType()); });
  }

  void replaceResults(Operation *op) const {
    ImplicitLocOpBuilder b(op->getLoc(), op->getContext());
    b.setInsertionPointAfter(op);
    replace(b, op->getResults());
    IRRewriter(op->getContext()).eraseOpResults(op, taken);
  }

private:
  void replace(ImplicitLocOpBuilder &b, ValueRange values) const {
    for (const unsigned i : taken.set_bits())
      values[i].replaceAllUsesWith(readWhole(b, cells[i], values[i].getType()));
  }

  BitVector taken;
  SmallVector<Value> cells;
};

void carryInCells(Operation *op) {
  const Cells results(op, op->getResultTypes());
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    const Cells before(op, loop.getInits().getTypes());
    before.replaceOperands(loop.getInitsMutable());
    before.replaceArguments(*loop.getBeforeBody());
    results.replaceOperands(loop.getConditionOp().getArgsMutable());
    results.replaceArguments(*loop.getAfterBody());
    before.replaceOperands(loop.getYieldOp().getResultsMutable());
    return results.replaceResults(op);
  }
  if (auto loop = dyn_cast<scf::ForOp>(op))
    results.replaceOperands(loop.getInitArgsMutable());
  else if (auto loop = dyn_cast<affine::AffineForOp>(op))
    results.replaceOperands(MutableOperandRange(
        op, loop.getNumControlOperands(), loop.getNumIterOperands(),
        {{2U, NamedAttribute("operandSegmentSizes", op->getAttr("operandSegmentSizes"))}}));
  else if (!isa<scf::IfOp, affine::AffineIfOp, scf::IndexSwitchOp>(op))
    reject(op->getLoc(), "'", spell(op->getName()),
           "' cannot carry vectors or complex numbers; use scf.for");
  for (Region &region : op->getRegions()) {
    if (isa<LoopLikeOpInterface>(op))
      results.replaceArguments(region.front());
    results.replaceOperands(MutableOperandRange(region.front().getTerminator()));
  }
  results.replaceResults(op);
}

void rejectUnfit(Operation *op) {
  auto refuse = [op](const char *what, const char *remedy, function_ref<bool(Type)> matches) {
    touches(op, [&](Type type) {
      if (matches(type))
        reject(op->getLoc(), "'", spell(op->getName()), "' has the type ", spell(type), ", and ",
               what, " are not supported; ", remedy);
      return false;
    });
  };
  refuse("scalable vectors", "give the vector a fixed size",
         [](Type type) { return isa<VectorType>(type) && cast<VectorType>(type).isScalable(); });
  refuse("vectors as elements, other than in plain local buffers,",
         "use an array of scalars, with one more dimension",
         [](Type type) { return isa<VectorType>(getElementTypeOrSelf(type)); });
  refuse("complex integers", "use complex floats", [](Type type) {
    auto pair = dyn_cast<ComplexType>(getElementTypeOrSelf(type));
    return pair && !isa<FloatType>(pair.getElementType());
  });

  auto global = dyn_cast<memref::GlobalOp>(op);
  const Attribute value = global ? global.getInitialValueAttr() : op->getAttr("value");
  const auto resource = dyn_cast_or_null<DenseResourceElementsAttr>(value);
  if ((resource && isa<ComplexType>(resource.getElementType())) ||
      (resource && isa<VectorType>(resource.getType())) ||
      (global && !value && isa<ComplexType>(global.getType().getElementType())))
    reject(op->getLoc(), "this constant has no data in the file, and neither complex numbers nor "
                         "vectors are drawn; export it with its data, or make it an argument");
}

} // namespace

bool touches(Operation *op, function_ref<bool(Type)> matches) {
  return llvm::any_of(op->getOperandTypes(), matches) ||
         llvm::any_of(op->getResultTypes(), matches) ||
         llvm::any_of(op->getRegions(), [&](Region &region) {
           return llvm::any_of(region.getArgumentTypes(), matches);
         });
}

void prepareVectorsAndComplex(func::FuncOp function) {
  flattenVectorElements(function);
  const std::vector<Operation *> ops = opsIn(function->getParentOp());
  llvm::for_each(ops, rejectUnfit);
  if (llvm::any_of(ops, [](Operation *op) { return touches(op, llvm::IsaPred<VectorType>); }))
    for (const char *dialect : {"math", "ub", "vector"})
      function.getContext()->getOrLoadDialect(dialect);
  for (Operation *op : ops) {
    // Upstream's CSE would take a masked op for an earlier one without a mask.
    if (isa_and_nonnull<vector::MaskOp>(op->getParentOp()))
      op->setAttr("lowtune.masked", UnitAttr::get(op->getContext()));
    if (isa<affine::AffineVectorLoadOp, affine::AffineVectorStoreOp>(op))
      lowerAffineOp(op);
  }
  if (llvm::none_of(function.getArgumentTypes(), isAggregate) &&
      llvm::none_of(function.getResultTypes(), isAggregate))
    return;
  auto tensorOf = [](Type type) {
    return RankedTensorType::get(shapeOf(type), getElementTypeOrSelf(type));
  };
  auto b = ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &function.front());
  for (BlockArgument argument : function.getArguments())
    if (const Type type = argument.getType(); isAggregate(type)) {
      argument.setType(tensorOf(type));
      const Value value = readWhole(b, argument, type);
      argument.replaceAllUsesExcept(value, value.getDefiningOp());
    }
  Operation *exit = function.front().getTerminator();
  b.setInsertionPoint(exit);
  b.setLoc(exit->getLoc());
  for (OpOperand &result : exit->getOpOperands())
    if (const Value value = result.get(); isAggregate(value.getType())) {
      const Value empty = tensor::EmptyOp::create(b, tensorOf(value.getType()), ValueRange());
      result.set(writeWhole(b, value, empty)->getResult(0));
    }
  function.setType(b.getFunctionType(function.front().getArgumentTypes(), exit->getOperandTypes()));
}

void carryInMemory(func::FuncOp function) {
  std::vector<Operation *> ops = opsIn(function);
  llvm::erase_if(ops, [](Operation *op) {
    return op->getNumRegions() == 0 || isa<vector::MaskOp>(op) || !touches(op, isAggregate);
  });
  llvm::for_each(ops, carryInCells);
}

} // namespace lowtune
