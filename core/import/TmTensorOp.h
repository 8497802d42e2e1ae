// What the lowerings of the tm_tensor ops share.
#pragma once

#include "core/import/LoopBuilder.h"
#include "core/import/Report.h"

namespace lowtune {

/// An op whose operands are all tensors of static shape. Nothing else about it has been verified,
/// so each lowering states what it needs. A check that fails throws InputError.
struct TmTensorOp {
  explicit TmTensorOp(mlir::Operation *op);

  void require(bool holds, const char *what) const;
  /// The attribute `dimension`, which must be one of the first operand's.
  std::size_t dimension() const;
  mlir::Region &region(mlir::TypeRange arguments, mlir::Type yielded) const;

  mlir::Operation *op;
  mlir::ValueRange inputs, outputs;
};

/// Each gives a buffer for each result.
LoopBuilder::Values lowerAttention(const TmTensorOp &op, LoopBuilder &b);
LoopBuilder::Values lowerSort(const TmTensorOp &op, LoopBuilder &b);
LoopBuilder::Values lowerTopk(const TmTensorOp &op, LoopBuilder &b);

/// A shape or a point without one dimension, and with it again.
template <typename List>
auto without(const List &list, std::size_t dimension) {
  auto rest = llvm::to_vector(list);
  rest.erase(rest.begin() + dimension);
  return rest;
}
inline LoopBuilder::Values with(LoopBuilder::Values point, std::size_t dimension, mlir::Value i) {
  point.insert(point.begin() + dimension, i);
  return point;
}

} // namespace lowtune
