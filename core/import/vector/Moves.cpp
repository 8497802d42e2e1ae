// The ops that move lanes about: each lane of the result is some lane of an operand.
#include "core/import/vector/Lanes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace lowtune {

using namespace mlir;

/// A scalar has no dimensions.
static ArrayRef<int64_t> lanesOf(Value value) {
  return isa<VectorType>(value.getType()) ? shapeOf(value) : ArrayRef<int64_t>();
}

static SmallVector<int64_t> integersOf(ArrayAttr list) {
  return extractFromIntegerArrayAttr<int64_t>(list);
}

/// `source` lies at `offsets`, in the last dimensions of `destination`.
Value Lanes::inserted(Value source, Value destination, Indices offsets, Indices indices) {
  const ArrayRef<int64_t> shape = lanesOf(source);
  const std::size_t first = indices.size() - shape.size();
  Values inner;
  Value isInside;
  for (auto [d, i] : llvm::enumerate(indices)) {
    Value relative = i;
    if (d < offsets.size()) {
      relative = apply(b.getAffineDimExpr(0) - b.getAffineDimExpr(1), {i, offsets[d]});
      isInside = both(isInside, less(b.index(-1), relative));
      isInside = both(isInside, less(relative, b.index(d < first ? 1 : shape[d - first])));
    }
    if (d >= first)
      inner.push_back(relative);
  }
  return choose(
      isInside, [&] { return at(source, inner); }, [&] { return at(destination, indices); });
}

/// The lanes of the last dimension are one string of bits, with the first lane lowest.
Value Lanes::reinterpreted(Value source, VectorType type, Indices indices) {
  const auto from = cast<VectorType>(source.getType());
  if (!from.getElementType().isIntOrFloat() || !type.getElementType().isIntOrFloat())
    return nullptr;
  const unsigned given = from.getElementTypeBitWidth(), wanted = type.getElementTypeBitWidth();
  if (given == wanted)
    return b.createOrFold<arith::BitcastOp>(type.getElementType(), at(source, indices));
  if (std::max(given, wanted) % std::min(given, wanted) != 0)
    return nullptr;
  const AffineExpr last = b.getAffineDimExpr(0);
  auto bitsAt = [&](AffineExpr position) {
    Values lane(indices);
    lane.back() = apply(position, lane.back());
    return b.createOrFold<arith::BitcastOp>(b.getIntegerType(given), at(source, lane));
  };
  auto amount = [&](AffineExpr bits) {
    return b.createOrFold<arith::IndexCastOp>(b.getIntegerType(std::max(given, wanted)),
                                              apply(bits, indices.back()));
  };
  const Type integer = b.getIntegerType(wanted);
  Value bits;
  if (wanted < given) {
    const Value whole = bitsAt(last.floorDiv(given / wanted));
    bits = arith::TruncIOp::create(
        b, integer, arith::ShRUIOp::create(b, whole, amount(last % (given / wanted) * wanted)));
  }
  for (unsigned i = 0; i < wanted / given; ++i) {
    const Value piece = arith::ExtUIOp::create(b, integer, bitsAt(last * (wanted / given) + i));
    const Value placed = arith::ShLIOp::create(b, piece, amount(last * 0 + i * given));
    bits = bits ? arith::OrIOp::create(b, bits, placed) : placed;
  }
  return b.createOrFold<arith::BitcastOp>(type.getElementType(), bits);
}

Value Lanes::moved(Operation *op, unsigned result, Indices indices) {
  if (op->getNumOperands() == 0)
    return nullptr;
  const Value source = op->getOperand(0);
  const ArrayRef<int64_t> shape = lanesOf(source);
  const AffineExpr x = b.getAffineDimExpr(0);
  // A position of -1 is poison, for which any lane will do.
  auto positionOf = [&](SmallVector<OpFoldResult> position) {
    std::replace_if(
        position.begin(), position.end(), [](OpFoldResult i) { return isConstantIntValue(i, -1); },
        OpFoldResult(b.getIndexAttr(0)));
    return getValueOrCreateConstantIndexOp(b, b.getLoc(), position);
  };
  Values from(indices);

  if (isa<vector::BroadcastOp>(op)) {
    from.assign(indices.end() - shape.size(), indices.end());
    for (auto [i, size] : llvm::zip(from, shape))
      i = size == 1 ? b.index(0) : i;
  } else if (auto transpose = dyn_cast<vector::TransposeOp>(op)) {
    for (auto [i, d] : llvm::zip(indices, transpose.getPermutation()))
      from[d] = i;
  } else if (isa<vector::ShapeCastOp>(op)) {
    SmallVector<AffineExpr> dims(indices.size());
    bindDimsList(b.getContext(), MutableArrayRef(dims));
    const AffineExpr flat =
        linearize(b.getContext(), dims, computeStrides(lanesOf(op->getResult(0))));
    from.clear();
    for (auto [size, stride] : llvm::zip(shape, computeStrides(shape)))
      from.push_back(apply(flat.floorDiv(stride) % size, indices));
  } else if (auto extract = dyn_cast<vector::ExtractOp>(op)) {
    from = positionOf(extract.getMixedPosition());
    // The result may be a vector of one lane where no dimension is left.
    llvm::append_range(from, indices.take_front(shape.size() - from.size()));
    from.resize(shape.size(), b.index(0));
  } else if (auto slice = dyn_cast<vector::ExtractStridedSliceOp>(op)) {
    for (auto [i, offset] : llvm::zip(from, integersOf(slice.getOffsets())))
      i = apply(x + offset, i);
  } else if (isa<vector::ToElementsOp>(op)) {
    from = indicesOf(delinearize(result, computeStrides(shape)));
  } else if (isa<vector::DeinterleaveOp>(op)) {
    from.back() = apply(x * 2 + result, from.back());
  } else if (isa<vector::InterleaveOp>(op)) {
    from.back() = apply(x.floorDiv(2), from.back());
    from.truncate(shape.size());
    return choose(
        less(apply(x % 2, indices.back()), b.index(1)), [&] { return at(source, from); },
        [&] { return at(op->getOperand(1), from); });
  } else if (auto insert = dyn_cast<vector::InsertOp>(op)) {
    return inserted(source, insert.getDest(), positionOf(insert.getMixedPosition()), indices);
  } else if (auto insert = dyn_cast<vector::InsertStridedSliceOp>(op)) {
    return inserted(source, insert.getDest(), indicesOf(integersOf(insert.getOffsets())), indices);
  } else if (auto bits = dyn_cast<vector::BitCastOp>(op)) {
    return reinterpreted(source, bits.getType(), indices);
  } else {
    return nullptr;
  }
  return at(source, from);
}

void Lanes::storeListed(Operation *op, Value buffer) {
  const ArrayRef<int64_t> shape = lanesOf(op->getResult(0));
  auto shuffle = dyn_cast<vector::ShuffleOp>(op);
  if (!shuffle) {
    for (auto [i, element] : llvm::enumerate(op->getOperands()))
      memref::StoreOp::create(b, element, buffer, indicesOf(delinearize(i, computeStrides(shape))));
    return;
  }
  const ArrayRef<int64_t> first = lanesOf(shuffle.getV1());
  const int64_t rows = first.empty() ? 1 : first[0];
  for (const auto &entry : llvm::enumerate(shuffle.getMask()))
    b.forEach(shape.drop_front(), [&](const Values &rest) {
      const int64_t row = std::max<int64_t>(entry.value(), 0);
      Values from{b.index(row < rows ? row : row - rows)}, to{b.index(entry.index())};
      from.append(rest.begin(), rest.end());
      from.truncate(first.size());
      to.append(rest.begin(), rest.end());
      memref::StoreOp::create(b, at(op->getOperand(row < rows ? 0 : 1), from), buffer, to);
    });
}

} // namespace lowtune
