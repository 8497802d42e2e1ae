// The shape dialect, folded where the shapes are known. One op's shape may follow from another's,
// so folding and the propagation of shapes take turns.
#include "core/import/Dialects.h"
#include "core/import/Normalize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

namespace lowtune {
namespace {

using namespace mlir;

constexpr const char *checkShapes = "check the shapes given for the arguments";

std::vector<Operation *> shapeOpsIn(Operation *module) {
  std::vector<Operation *> ops = opsIn(module);
  llvm::erase_if(ops, [](Operation *op) { return op->getName().getDialectNamespace() != "shape"; });
  return ops;
}

/// Sizes are traced through the ops that make a tensor for `dim`, but not for `shape_of`.
void askForEachSize(Operation *shapeOf) {
  const Value source = shapeOf->getOperand(0);
  auto type = dyn_cast<ShapedType>(source.getType());
  Value shape = shapeOf->getResult(0);
  if (!type || !type.hasRank())
    return;
  ImplicitLocOpBuilder b(shapeOf->getLoc(), shapeOf);
  SmallVector<Value> sizes;
  for (int64_t d = 0; d < type.getRank(); ++d)
    sizes.push_back(isa<TensorType>(type) ? b.createOrFold<tensor::DimOp>(source, d)
                                          : b.createOrFold<memref::DimOp>(source, d));
  if (isa<TensorType>(shape.getType())) {
    const Value all = tensor::FromElementsOp::create(
        b, RankedTensorType::get({type.getRank()}, b.getIndexType()), sizes);
    shape.replaceAllUsesWith(b.createOrFold<tensor::CastOp>(shape.getType(), all));
  } else {
    shapeOf->replaceAllUsesWith(b.OpBuilder::create(
        OperationState(b.getLoc(), "shape.from_extents", sizes, shape.getType())));
  }
  shapeOf->erase();
}

/// These ops fold on known shapes, unless the shapes do not go together.
void rejectIfUnmet(Operation *op) {
  if (!isNamed(op, "shape.broadcast") && !isNamed(op, "shape.cstr_broadcastable") &&
      !isNamed(op, "shape.cstr_eq"))
    return;
  SmallVector<SmallVector<int64_t>> shapes;
  for (const Value operand : op->getOperands()) {
    DenseIntElementsAttr known;
    if (!matchPattern(operand, m_Constant(&known)))
      return;
    shapes.push_back(llvm::to_vector(known.getValues<int64_t>()));
  }
  auto spellShape = [](ArrayRef<int64_t> shape) {
    return concat('[', llvm::join(llvm::map_range(shape, concat<int64_t>), ", "), ']');
  };
  reject(op->getLoc(), "'", spell(op->getName()), "' fails for the shapes ",
         llvm::join(llvm::map_range(shapes, spellShape), " and "), "; ", checkShapes);
}

} // namespace

void lowerShapeOps(Operation *module) {
  if (shapeOpsIn(module).empty())
    return;
  for (Operation *op : shapeOpsIn(module))
    if (isNamed(op, "shape.assuming"))
      inlineBody(op);
  for (std::size_t before = SIZE_MAX, left = 0; (left = shapeOpsIn(module).size()) < before;) {
    before = left;
    for (Operation *op : shapeOpsIn(module))
      if (isNamed(op, "shape.shape_of"))
        askForEachSize(op);
    runOrReject(module, "canonicalize,resolve-ranked-shaped-type-result-dims,canonicalize",
                checkShapes);
  }
  llvm::for_each(shapeOpsIn(module), rejectIfUnmet);
  runOrReject(module,
              "func.func(shape-to-shape-lowering),convert-shape-constraints,canonicalize,"
              "convert-shape-to-std",
              "write the sizes with tensor.dim and arith");
}

} // namespace lowtune
