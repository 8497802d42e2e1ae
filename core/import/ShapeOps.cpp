// The shape dialect, folded where the shapes are known. One op's shape may follow from another's,
// so folding and the propagation of shapes take turns.
#include "core/import/Dialects.h"
#include "core/import/Normalize.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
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
  const Value source = beforeCasts(shapeOf->getOperand(0));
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

/// Copies the body of a shape.reduce once for each size, if they are known.
bool unroll(Operation *reduce) {
  DenseIntElementsAttr sizes;
  if (!matchPattern(beforeCasts(reduce->getOperand(0)), m_Constant(&sizes)))
    return false;
  ImplicitLocOpBuilder b(reduce->getLoc(), reduce);
  Block &body = reduce->getRegion(0).front();
  SmallVector<Value> totals(reduce->getOperands().drop_front());
  for (auto [d, size] : llvm::enumerate(sizes.getValues<int64_t>())) {
    IRMapping values;
    values.map(body.getArgument(0), arith::ConstantIndexOp::create(b, static_cast<int64_t>(d)));
    Value extent = arith::ConstantIndexOp::create(b, size);
    if (const Type type = body.getArgument(1).getType(); !type.isIndex())
      extent = b.OpBuilder::create(OperationState(b.getLoc(), "shape.index_to_size", extent, type))
                   ->getResult(0);
    values.map(body.getArgument(1), extent);
    values.map(body.getArguments().drop_front(2), totals);
    for (Operation &op : body.without_terminator())
      b.clone(op, values);
    for (auto [total, yielded] : llvm::zip_equal(totals, body.getTerminator()->getOperands()))
      total = values.lookupOrDefault(yielded);
  }
  reduce->replaceAllUsesWith(totals);
  reduce->erase();
  return true;
}

/// Does what upstream's folders leave undone. Returns whether anything changed.
bool simplify(Operation *op) {
  if (isNamed(op, "shape.reduce"))
    return unroll(op);
  if ((isNamed(op, "shape.any") || isNamed(op, "shape.meet")) && op->getNumOperands() > 0 &&
      op->getOperand(0).getType() == op->getResult(0).getType() &&
      (isNamed(op, "shape.any") || llvm::all_equal(op->getOperands()))) {
    op->getResult(0).replaceAllUsesWith(op->getOperand(0));
    op->erase();
    return true;
  }
  constexpr StringRef readers[] = {"concat", "get_extent", "num_elements", "rank", "split_at"};
  if (!llvm::is_contained(readers, op->getName().stripDialect()))
    return false;
  // A cast to `?` hides a constant, and a folded list of sizes is invalid without such a cast.
  SmallVector<Attribute> known;
  for (const Value operand : op->getOperands())
    if (!matchPattern(beforeCasts(operand), m_Constant(&known.emplace_back())))
      return false;
  SmallVector<OpFoldResult> folded;
  if (failed(op->fold(known, folded)) || folded.empty() ||
      !llvm::all_of(folded, llvm::IsaPred<Attribute>))
    return false;
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (auto [result, value] : llvm::zip_equal(op->getResults(), folded)) {
    const auto constant = cast<TypedAttr>(cast<Attribute>(value));
    const Type type = isa<TensorType>(result.getType()) ? constant.getType() : result.getType();
    Value made = op->getDialect()->materializeConstant(b, constant, type, b.getLoc())->getResult(0);
    if (type != result.getType())
      made = tensor::CastOp::create(b, result.getType(), made);
    result.replaceAllUsesWith(made);
  }
  op->erase();
  return true;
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
  const std::vector<Operation *> written = shapeOpsIn(module);
  if (written.empty())
    return;
  // Inner ops come first, since inlining erases the end of a body.
  for (Operation *op : llvm::reverse(written))
    if (isNamed(op, "shape.assuming"))
      inlineBody(op);
  for (std::size_t before = SIZE_MAX;;) {
    // Inner ops come first, since a reduction is erased with its body.
    const bool changed = llvm::count_if(llvm::reverse(shapeOpsIn(module)), simplify) > 0;
    const std::vector<Operation *> ops = shapeOpsIn(module);
    if (!changed && ops.size() >= before)
      break;
    before = ops.size();
    for (Operation *op : ops)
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
