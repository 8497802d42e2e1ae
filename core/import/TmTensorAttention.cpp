// Lowers tm_tensor.attention: softmax(scale * Q K^T + mask) V, with the softmax along each row.
#include "core/import/TmTensorOp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

namespace lowtune {
namespace {

using namespace mlir;
using Values = LoopBuilder::Values;

/// Query [..., M, D], key [..., S, D], value [..., S, N] and output [..., M, N]. Gives the shape
/// of the scores, [..., M, S].
SmallVector<int64_t> checkShapes(const TmTensorOp &op) {
  op.require((op.inputs.size() == 3 || op.inputs.size() == 4) && op.outputs.size() == 1,
             "a query, a key, a value, at most one mask, and one output");
  const ArrayRef<int64_t> q = shapeOf(op.inputs[0]), k = shapeOf(op.inputs[1]),
                          v = shapeOf(op.inputs[2]), out = shapeOf(op.outputs[0]);
  for (const Value operand : {op.inputs[0], op.inputs[1], op.inputs[2], op.outputs[0]}) {
    op.require(isa<FloatType>(getElementTypeOrSelf(operand)), "floats");
    op.require(q.size() >= 2 && shapeOf(operand).size() == q.size() &&
                   shapeOf(operand).drop_back(2) == q.drop_back(2),
               "matrices in batches of one shape");
  }
  op.require(q.back() == k.back(), "queries and keys of one length");
  op.require(k.drop_back() == v.drop_back(), "as many values as keys");
  op.require(out.drop_back() == q.drop_back() && out.back() == v.back(),
             "an output as long as a value for each query");
  auto scores = llvm::to_vector(q);
  scores.back() = k[k.size() - 2];
  if (op.inputs.size() == 4) {
    const Type flag = getElementTypeOrSelf(op.inputs[3]);
    op.require(shapeOf(op.inputs[3]) == ArrayRef(scores) &&
                   (flag.isInteger(1) || isa<FloatType>(flag)),
               "a mask with an i1 or a float for each query and key");
  }
  return scores;
}

/// Arithmetic in the type of the sums, which is at least f32.
struct Wide {
  LoopBuilder &b;
  FloatType type;

  Value constant(double value) const {
    return arith::ConstantOp::create(b, b.getFloatAttr(type, value));
  }
  Value convert(Value x, Type to) const {
    return convertScalarToDtype(b, b.getLoc(), x, to, /*isUnsignedCast=*/false);
  }
  Value read(Value array, ValueRange point) const { return convert(b.read(array, point), type); }

  template <typename Combine>
  Value reduce(int64_t count, Value initial, function_ref<Value(Value)> term) const {
    return b.loop(b.index(count), initial, [&](Value i, ValueRange total) {
      return Values{Combine::create(b, total[0], term(i))};
    })[0];
  }

  /// One element of a product of matrices, or with `transposed` of x and the transpose of y.
  Value product(Value x, Value y, bool transposed, const Values &point) const {
    const std::size_t column = point.size() - 1, row = column - 1;
    return reduce<arith::AddFOp>(shapeOf(x).back(), constant(0), [&](Value i) -> Value {
      const Value left = read(x, with(without(point, column), column, i));
      const Value right = read(y, with(without(point, row), transposed ? column : row, i));
      return arith::MulFOp::create(b, left, right);
    });
  }
};

/// As in PyTorch, a row that is masked throughout gives zeros.
Value softmax(const Wide &wide, Value scores, Type element) {
  LoopBuilder &b = wide.b;
  const ArrayRef<int64_t> shape = shapeOf(scores);
  const std::size_t last = shape.size() - 1;
  const Value largest = b.tabulate(shape.drop_back(), wide.type, [&](const Values &row) {
    // From a finite start, such a row has the powers exp(-inf), not exp(-inf + inf).
    const APFloat lowest = APFloat::getLargest(wide.type.getFloatSemantics(), /*Negative=*/true);
    return wide.reduce<arith::MaximumFOp>(
        shape.back(), wide.constant(lowest.convertToDouble()),
        [&](Value i) { return b.read(scores, with(row, last, i)); });
  });
  const Value powers = b.tabulate(shape, wide.type, [&](const Values &point) -> Value {
    const Value score = b.read(scores, point);
    return math::ExpOp::create(
        b, arith::SubFOp::create(b, score, b.read(largest, without(point, last))));
  });
  const Value sums = b.tabulate(shape.drop_back(), wide.type, [&](const Values &row) {
    return wide.reduce<arith::AddFOp>(shape.back(), wide.constant(0),
                                      [&](Value i) { return b.read(powers, with(row, last, i)); });
  });
  return b.tabulate(shape, element, [&](const Values &point) {
    // Any other row has a power of 1 in its sum.
    const Value sum = b.read(sums, without(point, last));
    const Value divisor = arith::MaximumFOp::create(b, sum, wide.constant(1));
    return wide.convert(arith::DivFOp::create(b, b.read(powers, point), divisor), element);
  });
}

} // namespace

Values lowerAttention(const TmTensorOp &op, LoopBuilder &b) {
  const SmallVector<int64_t> shape = checkShapes(op);
  const Value query = op.inputs[0], key = op.inputs[1], value = op.inputs[2];
  const Wide wide{b, getElementTypeOrSelf(query).isF64() ? b.getF64Type() : b.getF32Type()};
  const auto given = op.op->getAttrOfType<FloatAttr>("scale");
  op.require(given || !op.op->hasAttr("scale"), "a float as its 'scale'");
  const double scale =
      given ? given.getValueAsDouble() : 1 / std::sqrt(std::max<int64_t>(shapeOf(query).back(), 1));

  const Value products = b.tabulate(shape, wide.type, [&](const Values &point) {
    return wide.product(query, key, /*transposed=*/true, point);
  });
  const Value scores = b.tabulate(shape, wide.type, [&](const Values &point) -> Value {
    const Value score = arith::MulFOp::create(b, b.read(products, point), wide.constant(scale));
    if (op.inputs.size() == 3)
      return score;
    Value mask = b.read(op.inputs[3], point);
    if (mask.getType().isInteger()) {
      const Value open = wide.constant(0), closed = wide.constant(-HUGE_VAL);
      mask = arith::SelectOp::create(b, mask, open, closed);
    }
    return arith::AddFOp::create(b, score, wide.convert(mask, wide.type));
  });
  // The weights take the values' type, so that tensor cores can form the second product too.
  const Value weights = softmax(wide, scores, getElementTypeOrSelf(value));
  const Type element = getElementTypeOrSelf(op.outputs[0]);
  return {b.tabulate(shapeOf(op.outputs[0]), element, [&](const Values &point) {
    return wide.convert(wide.product(weights, value, /*transposed=*/false, point), element);
  })};
}

} // namespace lowtune
