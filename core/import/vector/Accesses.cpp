// The ops that read or write memory. A lane that is masked off or out of bounds touches none.
#include "core/import/vector/Lanes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

namespace lowtune {

using namespace mlir;
using namespace mlir::vector;

std::optional<LaneLayout> laneLayoutOf(Operation *op) {
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    return LaneLayout{transfer.getBase(), transfer.getIndices(), transfer.getPermutationMap()};
  return llvm::TypeSwitch<Operation *, std::optional<LaneLayout>>(op)
      .Case<LoadOp, StoreOp, MaskedLoadOp, MaskedStoreOp>([](auto access) {
        // Dimensions that the buffer lacks have one lane.
        const unsigned rank = access.getIndices().size(), lanes = access.getVectorType().getRank();
        AffineMap map =
            AffineMap::getMinorIdentityMap(rank, std::min(rank, lanes), access.getContext());
        while (map.getNumResults() < lanes)
          map = map.insertResult(getAffineConstantExpr(0, access.getContext()), 0);
        return LaneLayout{access.getBase(), access.getIndices(), map};
      })
      .Default(std::nullopt);
}

/// A transfer's mask has the dimensions of the buffer that the lanes run along, in their order.
Lanes::Element Lanes::transferredElement(Operation *op, Value mask, Element element,
                                         Indices indices) {
  auto transfer = cast<VectorTransferOpInterface>(op);
  Values inMask(element.subscripts.size());
  for (auto [i, expr] : llvm::enumerate(transfer.getPermutationMap().getResults())) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    if (!dim)
      continue;
    const unsigned d = dim.getPosition();
    inMask[d] = indices[i];
    if (transfer.isDimInBounds(i))
      continue;
    const Value size = b.createOrFold<memref::DimOp>(element.buffer, d);
    element.isAccessed = both(element.isAccessed, less(b.index(-1), element.subscripts[d]));
    element.isAccessed = both(element.isAccessed, less(element.subscripts[d], size));
  }
  llvm::erase(inMask, Value());
  for (const Value given : {mask, Value(transfer.getMask())})
    if (given) {
      inMask.resize(cast<VectorType>(given.getType()).getRank(), b.index(0));
      element.isAccessed = both(element.isAccessed, at(given, inMask));
    }
  return element;
}

Lanes::Element Lanes::elementOf(Operation *op, Value mask, Lane &lane) {
  Element element;
  if (const std::optional<LaneLayout> layout = laneLayoutOf(op)) {
    element = {layout->buffer, layout->start, {}};
    for (auto [expr, i] : llvm::zip(layout->map.getResults(), lane.indices))
      if (auto dim = dyn_cast<AffineDimExpr>(expr))
        element.subscripts[dim.getPosition()] = plus(layout->start[dim.getPosition()], i);
  }
  if (isa<VectorTransferOpInterface>(op))
    return transferredElement(op, mask, element, lane.indices);

  auto offset = [&](Value buffer, ValueRange start, Value distance) {
    element = {buffer, start, {}};
    if (!start.empty())
      element.subscripts.back() = plus(start.back(), distance);
  };
  llvm::TypeSwitch<Operation *>(op)
      .Case<GatherOp, ScatterOp>([&](auto access) {
        Value distance = at(access.getIndices(), lane);
        if (!distance.getType().isIndex())
          distance = arith::IndexCastOp::create(b, b.getIndexType(), distance);
        offset(access.getBase(), access.getOffsets(), distance);
      })
      .Case<ExpandLoadOp, CompressStoreOp>([&](auto access) {
        const Value before = fold(lane.indices.back(), b.index(0), [&](Indices i, Value count) {
          Values earlier = lane.indices;
          earlier.back() = i[0];
          const Value isSet = at(access.getMask(), earlier);
          return plus(count, arith::IndexCastUIOp::create(b, b.getIndexType(), isSet));
        });
        offset(access.getBase(), access.getIndices(), before);
      });
  llvm::TypeSwitch<Operation *>(op)
      .Case<MaskedLoadOp, MaskedStoreOp, GatherOp, ScatterOp, ExpandLoadOp, CompressStoreOp>(
          [&](auto access) { element.isAccessed = at(access.getMask(), lane); });
  if (mask)
    element.isAccessed = both(element.isAccessed, at(mask, lane));
  return element;
}

Value Lanes::loaded(Operation *op, Value mask, Value passthru, Lane &lane) {
  if (!isa<LoadOp, TransferReadOp, MaskedLoadOp, GatherOp, ExpandLoadOp>(op))
    return nullptr;
  if (!passthru)
    passthru = llvm::TypeSwitch<Operation *, Value>(op)
                   .Case([](TransferReadOp read) { return read.getPadding(); })
                   .Case<MaskedLoadOp, GatherOp, ExpandLoadOp>(
                       [](auto read) { return read.getPassThru(); })
                   .Default(Value());
  const Value otherwise = passthru ? at(passthru, lane) : passthru;
  const Element element = elementOf(op, mask, lane);
  return choose(
      element.isAccessed,
      [&]() -> Value { return memref::LoadOp::create(b, element.buffer, element.subscripts); },
      [&] { return otherwise; });
}

void Lanes::store(Operation *op, Value mask) {
  const Value stored =
      llvm::TypeSwitch<Operation *, Value>(op)
          .Case<StoreOp, MaskedStoreOp, TransferWriteOp, ScatterOp, CompressStoreOp>(
              [](auto write) { return write.getValueToStore(); });
  forEachLane(stored, [&](Lane &lane) {
    const Element element = elementOf(op, mask, lane);
    when(element.isAccessed,
         [&] { memref::StoreOp::create(b, at(stored, lane), element.buffer, element.subscripts); });
  });
}

} // namespace lowtune
