// Lowers tm_tensor.sort and tm_tensor.topk.
//
// A sort is a stable merge sort. Each pass merges neighbouring runs into a new buffer, and all its
// merges, in all rows, are independent:
//
//   5 | 2 | 7 | 1 | 3    ->    2 5 | 1 7 | 3    ->    1 2 5 7 | 3    ->    1 2 3 5 7
#include "core/import/TmTensorOp.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

namespace lowtune {
namespace {

using namespace mlir;
using Values = LoopBuilder::Values;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

/// Whether the region is one comparison of floats that sorts upwards or downwards.
std::optional<bool> ascends(Region &order) {
  auto compare = order.front().back().getOperand(0).getDefiningOp<arith::CmpFOp>();
  if (!compare || compare.getLhs() != order.getArgument(0) ||
      compare.getRhs() != order.getArgument(1))
    return std::nullopt;
  if (llvm::is_contained({CmpFPredicate::OLT, CmpFPredicate::OLE}, compare.getPredicate()))
    return true;
  if (llvm::is_contained({CmpFPredicate::OGT, CmpFPredicate::OGE}, compare.getPredicate()))
    return false;
  return std::nullopt;
}

/// Whether x goes strictly before y, be the region `<` or `<=`. Each has an element of every
/// operand. A comparison of floats leaves NaN unordered; it is the largest value here, as in
/// PyTorch.
Value precedes(LoopBuilder &b, Region &order, ValueRange x, ValueRange y) {
  auto holds = [&](ValueRange first, ValueRange second) {
    Values arguments;
    for (auto [one, other] : llvm::zip_equal(first, second))
      arguments.append({one, other});
    return b.apply(order, arguments);
  };
  const Value forward = holds(x, y), backward = holds(y, x);
  const Value strictly = arith::CmpIOp::create(b, CmpIPredicate::ugt, forward, backward);
  const std::optional<bool> upwards = ascends(order);
  if (!upwards)
    return strictly;
  const Value small = *upwards ? x[0] : y[0], large = *upwards ? y[0] : x[0];
  const Value isNumber = arith::CmpFOp::create(b, CmpFPredicate::ORD, small, small);
  const Value isNan = arith::CmpFOp::create(b, CmpFPredicate::UNO, large, large);
  return arith::OrIOp::create(b, strictly, arith::AndIOp::create(b, isNumber, isNan));
}

Values readEach(LoopBuilder &b, ValueRange arrays, ValueRange point) {
  return llvm::map_to_vector(arrays, [&](Value array) { return b.read(array, point); });
}

/// From sorted runs of `width` elements along dimension d to runs of twice as many.
Values mergeRuns(LoopBuilder &b, Region &order, ValueRange from, std::size_t d, int64_t width) {
  const Values to = llvm::map_to_vector(from, [&](Value array) { return b.bufferLike(array); });
  auto pairs = llvm::to_vector(shapeOf(from[0]));
  const int64_t length = pairs[d];
  pairs[d] = llvm::divideCeilSigned(length, 2 * width);
  auto plus = [&](Value x, int64_t n) -> Value { return arith::AddIOp::create(b, x, b.index(n)); };
  auto atMost = [&](Value x, int64_t n) -> Value {
    return arith::MinUIOp::create(b, x, b.index(n));
  };

  b.forEach(pairs, [&](const Values &pair) {
    const Values row = without(pair, d);
    const Value begin = arith::MulIOp::create(b, pair[d], b.index(2 * width));
    const Value middle = plus(begin, width);
    const Value left = arith::SubIOp::create(b, b.index(length), begin);
    const Value count = arith::MinSIOp::create(b, left, b.index(2 * width));
    const Value end = arith::AddIOp::create(b, begin, count);
    // Step k has taken `taken` elements from the first run, and the others from the second.
    b.loop(count, b.index(0), [&](Value k, ValueRange taken) {
      const Value i = arith::AddIOp::create(b, begin, taken[0]);
      const Value j = arith::AddIOp::create(b, middle, arith::SubIOp::create(b, k, taken[0]));
      const Values x = readEach(b, from, with(row, d, atMost(i, length - 1)));
      const Values y = readEach(b, from, with(row, d, atMost(j, length - 1)));
      const Value firstIsSpent = arith::CmpIOp::create(b, CmpIPredicate::eq, i, middle);
      const Value secondHasMore = arith::CmpIOp::create(b, CmpIPredicate::slt, j, end);
      const Value second = arith::OrIOp::create(
          b, firstIsSpent, arith::AndIOp::create(b, secondHasMore, precedes(b, order, y, x)));
      const Values target = with(row, d, arith::AddIOp::create(b, begin, k));
      for (auto [buffer, one, other] : llvm::zip_equal(to, x, y))
        b.write(arith::SelectOp::create(b, second, other, one), buffer, target);
      return Values{arith::SelectOp::create(b, second, taken[0], plus(taken[0], 1))};
    });
  });
  return to;
}

} // namespace

Values lowerSort(const TmTensorOp &op, LoopBuilder &b) {
  op.require(op.inputs.empty(), "outputs only");
  const std::size_t d = op.dimension();
  SmallVector<Type> pairs;
  for (const Value output : op.outputs) {
    op.require(shapeOf(output) == shapeOf(op.outputs[0]), "outputs of one shape");
    pairs.append(2, getElementTypeOrSelf(output));
  }
  Region &order = op.region(pairs, b.getI1Type());

  Values runs = mergeRuns(b, order, op.outputs, d, 1);
  for (int64_t width = 2; width < shapeOf(runs[0])[d]; width *= 2)
    runs = mergeRuns(b, order, runs, d, width);
  return runs;
}

/// The outputs are a ranking of values and their indices. Each input passes down it, and changes
/// places with every entry that it beats. Of equal values the lower index wins.
Values lowerTopk(const TmTensorOp &op, LoopBuilder &b) {
  op.require((op.inputs.size() == 1 || op.inputs.size() == 2) && op.outputs.size() == 2,
             "one or two inputs and two outputs");
  const std::size_t d = op.dimension();
  const ArrayRef<int64_t> shape = shapeOf(op.inputs[0]), kept = shapeOf(op.outputs[0]);
  const Type element = getElementTypeOrSelf(op.inputs[0]);
  const Type index = getElementTypeOrSelf(op.outputs[1]);
  op.require(kept.size() == shape.size() && without(kept, d) == without(shape, d) &&
                 getElementTypeOrSelf(op.outputs[0]) == element,
             "an output that differs from its input only in the size of 'dimension'");
  op.require(
      index.isInteger() && shapeOf(op.outputs[1]) == kept &&
          (op.inputs.size() == 1 || op.inputs[1].getType() == RankedTensorType::get(shape, index)),
      "an integer index for each value");
  Region &order = op.region({element, element}, b.getI1Type());

  const Values ranking = llvm::map_to_vector(op.outputs, [&](Value x) { return b.copyOf(x); });
  b.forEach(without(shape, d), [&](const Values &row) {
    b.forEach(shape[d], [&](const Values &i) {
      Values input = readEach(b, op.inputs, with(row, d, i[0]));
      if (input.size() == 1)
        input.push_back(arith::IndexCastOp::create(b, index, i[0]));
      b.loop(b.index(kept[d]), input, [&](Value k, ValueRange mover) {
        const Values place = with(row, d, k), entry = readEach(b, ranking, place);
        const Value better = precedes(b, order, mover[0], entry[0]);
        const Value worse = precedes(b, order, entry[0], mover[0]);
        const Value earlier = arith::CmpIOp::create(b, CmpIPredicate::slt, mover[1], entry[1]);
        const Value beats =
            arith::SelectOp::create(b, arith::OrIOp::create(b, better, worse), better, earlier);
        Values loser;
        for (auto [buffer, moving, standing] : llvm::zip_equal(ranking, mover, entry)) {
          b.write(arith::SelectOp::create(b, beats, moving, standing), buffer, place);
          loser.push_back(arith::SelectOp::create(b, beats, standing, moving));
        }
        return loser;
      });
    });
  });
  return ranking;
}

} // namespace lowtune
