// Checks the ops of tm_tensor, and lowers scan and scatter.
#include "core/import/TmTensor.h"

#include "core/import/TmTensorOp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {
namespace {

using namespace mlir;
using Values = LoopBuilder::Values;

/// With f the region, each row becomes x0, f(x0, x1), f(f(x0, x1), x2), ... An exclusive scan
/// starts from the second output instead, and leaves out the last x. That output gets the last
/// value.
Values lowerScan(const TmTensorOp &op, LoopBuilder &b) {
  op.require(op.inputs.size() == 1 && op.outputs.size() == 2, "one input and two outputs");
  const Value input = op.inputs[0], start = op.outputs[1];
  const Type element = getElementTypeOrSelf(input);
  const std::size_t d = op.dimension();
  const auto rows = without(shapeOf(input), d);
  op.require(op.outputs[0].getType() == input.getType(), "a first output of its input's type");
  op.require(start.getType() == RankedTensorType::get(rows, element),
             "a second output of its input's type without the scanned dimension");
  const auto inclusive = op.op->getAttrOfType<BoolAttr>("inclusive");
  op.require(inclusive != nullptr, "'inclusive' to be true or false");
  Region &combine = op.region({element, element}, element);

  const int64_t length = shapeOf(input)[d];
  const Value result = b.bufferLike(input);
  const Value last = b.tabulate(rows, element, [&](const Values &row) {
    if (length == 0)
      return b.read(start, row);
    const Values head = with(row, d, b.index(0));
    const Value first = inclusive.getValue() ? b.read(input, head) : b.read(start, row);
    b.write(first, result, head);
    return b.loop(b.index(length - 1), first, [&](Value i, ValueRange total) {
      const Value next = arith::AddIOp::create(b, i, b.index(1));
      const Value term = b.read(input, with(row, d, inclusive.getValue() ? next : i));
      const Value sum = b.apply(combine, {total[0], term});
      b.write(sum, result, with(row, d, next));
      return Values{sum};
    })[0];
  });
  return {result, last};
}

/// Column c of the indices gives a subscript in dimension map[c]. Older releases have no map.
SmallVector<int64_t> indexedDimensions(const TmTensorOp &op) {
  const int64_t columns = shapeOf(op.inputs[1])[1], rank = std::ssize(shapeOf(op.outputs[0]));
  op.require(columns <= rank, "no more columns of indices than its output has dimensions");
  if (!op.op->hasAttr("dimension_map"))
    return llvm::to_vector(llvm::seq(columns));
  const auto given = op.op->getAttrOfType<DenseI64ArrayAttr>("dimension_map");
  auto isValid = [&](int64_t d) {
    return d >= 0 && d < rank && llvm::count(given.asArrayRef(), d) == 1;
  };
  op.require(given && given.size() == columns && llvm::all_of(given.asArrayRef(), isValid),
             "a 'dimension_map' with another dimension of its output for each column of indices");
  return llvm::to_vector(given.asArrayRef());
}

/// torch-mlir passes PyTorch's negative indices on, which count from the end.
Value subscriptOf(LoopBuilder &b, Value integer, int64_t size) {
  const Value i = arith::IndexCastOp::create(b, b.getIndexType(), integer);
  const Value isNegative = arith::CmpIOp::create(b, arith::CmpIPredicate::slt, i, b.index(0));
  return arith::SelectOp::create(b, isNegative, arith::AddIOp::create(b, i, b.index(size)), i);
}

/// The memref that a scatter may update where it lies, as a KV cache is; otherwise null. Nothing
/// else may see the memref or its old values. The last op here is erased:
///
///   %old = bufferization.to_tensor %cache restrict writable
///   %new = tm_tensor.scatter ins(...) outs(%old)
///   bufferization.materialize_in_destination %new in writable %cache
Value claimDestination(Operation *scatter, Value original) {
  auto old = original.getDefiningOp<bufferization::ToTensorOp>();
  if (!old || !old.getRestrict() || !old->hasOneUse() || old->getBlock() != scatter->getBlock())
    return {};
  const Value buffer = old.getBuffer();
  if (!isa<BlockArgument>(buffer) || !buffer.hasNUses(2))
    return {};
  for (Operation *user : buffer.getUsers())
    if (auto store = dyn_cast<bufferization::MaterializeInDestinationOp>(user);
        store && store.getSource() == scatter->getResult(0) &&
        store->getBlock() == scatter->getBlock()) {
      store.erase();
      return buffer;
    }
  return {};
}

/// updates[u] is a window of the output, whose corner is indices[u]. Each element of the window
/// becomes f(update, old). Updates apply in order, and one that does not fit is left out.
Values lowerScatter(const TmTensorOp &op, LoopBuilder &b) {
  op.require(op.inputs.size() == 2 && op.outputs.size() == 1, "two inputs and one output");
  const Value updates = op.inputs[0], indices = op.inputs[1], original = op.outputs[0];
  const Type element = getElementTypeOrSelf(original);
  const ArrayRef<int64_t> shape = shapeOf(original);
  op.require(shapeOf(indices).size() == 2 && getElementTypeOrSelf(indices).isInteger(),
             "a matrix of integers as its indices");
  op.require(!shapeOf(updates).empty() && shapeOf(updates)[0] == shapeOf(indices)[0] &&
                 getElementTypeOrSelf(updates) == element,
             "one update of its output's elements for each row of indices");
  const SmallVector<int64_t> indexed = indexedDimensions(op);
  Region &combine = op.region({element, element}, element);

  // The updates may leave out leading dimensions of the window, which are then 1.
  const std::size_t given = shapeOf(updates).size() - 1;
  op.require(given <= shape.size(), "updates that fit into its output");
  SmallVector<int64_t> window(shape.size() - given, 1);
  llvm::append_range(window, shapeOf(updates).drop_front());
  // Updates never meet across a dimension without an index, so its loop goes outside theirs.
  SmallVector<int64_t> outer = window, inner(window.size(), 1);
  for (const int64_t d : indexed)
    std::swap(outer[d], inner[d]);
  for (auto [size, most] : llvm::zip_equal(window, shape))
    op.require(size <= most || shapeOf(updates)[0] == 0, "updates that fit into its output");

  Value result = claimDestination(op.op, original);
  if (!result)
    result = b.copyOf(original);
  if (shapeOf(updates)[0] == 0)
    return {result};
  auto update = [&](Values offset, Value u, const Values &innerOffset) {
    Values target = offset;
    Value fits = arith::ConstantIntOp::create(b, 1, 1);
    for (auto [column, d] : llvm::enumerate(indexed)) {
      const Value corner =
          subscriptOf(b, b.read(indices, {u, b.index(static_cast<int64_t>(column))}), shape[d]);
      const Value inside = arith::CmpIOp::create(b, arith::CmpIPredicate::ule, corner,
                                                 b.index(shape[d] - window[d]));
      fits = arith::AndIOp::create(b, fits, inside);
      offset[d] = innerOffset[d];
      target[d] = arith::AddIOp::create(b, corner, offset[d]);
    }
    const Value value = b.read(updates, with(Values(ArrayRef(offset).take_back(given)), 0, u));
    b.setInsertionPointToStart(scf::IfOp::create(b, fits, /*withElseRegion=*/false).thenBlock());
    b.write(b.apply(combine, {value, b.read(result, target)}), result, target);
  };
  b.forEach(outer, [&](const Values &outerOffset) {
    b.forEach(shapeOf(updates)[0], [&](const Values &u) {
      b.forEach(inner, [&](const Values &innerOffset) { update(outerOffset, u[0], innerOffset); });
    });
  });
  return {result};
}

constexpr std::pair<StringRef, Values (*)(const TmTensorOp &, LoopBuilder &)> lowerings[] = {
    {"tm_tensor.attention", lowerAttention},
    {"tm_tensor.scan", lowerScan},
    {"tm_tensor.scatter", lowerScatter},
    {"tm_tensor.sort", lowerSort},
    {"tm_tensor.topk", lowerTopk}};

} // namespace

TmTensorOp::TmTensorOp(Operation *op)
    : op(op), inputs(op->getOperands().drop_back(op->getNumResults())),
      outputs(op->getOperands().take_back(op->getNumResults())) {
  for (const Type type : op->getOperandTypes()) {
    const Type element = getElementTypeOrSelf(type);
    require(isa<TensorType>(type) && (element.isIntOrIndexOrFloat() || isa<ComplexType>(element)),
            "tensors of numbers");
    if (!cast<TensorType>(type).hasStaticShape())
      reject(op->getLoc(), "the shape of an operand of '", spell(op->getName()), "', ", spell(type),
             ", does not follow from the arguments; fix the sizes that it depends on with --arg");
  }
}

void TmTensorOp::require(bool holds, const char *what) const {
  if (!holds)
    reject(op->getLoc(), "'", spell(op->getName()), "' needs ", what,
           "; check the op, and the shapes given for the arguments");
}

std::size_t TmTensorOp::dimension() const {
  const auto given = op->getAttrOfType<IntegerAttr>("dimension");
  require(given && given.getValue().ult(shapeOf(op->getOperand(0)).size()),
          "a 'dimension' that its first operand has");
  return given.getValue().getZExtValue();
}

Region &TmTensorOp::region(TypeRange arguments, Type yielded) const {
  require(op->getNumRegions() == 1 && op->getRegion(0).hasOneBlock(), "a region of one block");
  Block &body = op->getRegion(0).front();
  require(llvm::equal(body.getArgumentTypes(), arguments),
          "a region whose arguments are pairs of its elements");
  require(isNamed(&body.back(), "tm_tensor.yield") && body.back().getNumOperands() == 1 &&
              body.back().getOperand(0).getType() == yielded,
          concat("a region that yields one ", spell(yielded)).c_str());
  return op->getRegion(0);
}

void lowerTmTensor(Operation *module) {
  // Inner ops come first, since a lowering copies and erases its op's region.
  const std::vector<Operation *> ops = opsIn(module);
  for (Operation *op : llvm::reverse(ops)) {
    const auto *lowering =
        llvm::find_if(lowerings, [&](const auto &entry) { return isNamed(op, entry.first); });
    if (lowering == std::end(lowerings))
      continue;
    LoopBuilder b(op);
    const Values buffers = lowering->second(TmTensorOp(op), b);
    op->replaceAllUsesWith(llvm::map_to_vector(buffers, [&](Value x) { return b.tensorOf(x); }));
    op->erase();
  }
}

} // namespace lowtune
