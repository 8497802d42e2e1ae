// Writes loops over static buffers, for the ops that the import lowers itself.
#pragma once

#include "mlir/IR/Builders.h"

namespace lowtune {

/// Builds in front of an op, at its location. An *array* is a tensor or a buffer, and a *point* is
/// the subscripts of one element. The bodies of loops build through the same object.
class LoopBuilder : public mlir::ImplicitLocOpBuilder {
public:
  using Values = llvm::SmallVector<mlir::Value>;
  using Shape = llvm::ArrayRef<std::int64_t>;

  explicit LoopBuilder(mlir::Operation *op) : ImplicitLocOpBuilder(op->getLoc(), op) {}

  mlir::Value index(std::int64_t value);
  mlir::Value read(mlir::Value array, mlir::ValueRange point);
  void write(mlir::Value element, mlir::Value buffer, mlir::ValueRange point);
  /// Copies a region of one block to this place, and gives the one value that it yields.
  mlir::Value apply(mlir::Region &region, mlir::ValueRange arguments);

  /// Runs from 0 to `count`. The body gives what the next iteration starts from.
  Values loop(mlir::Value count, mlir::ValueRange initial,
              llvm::function_ref<Values(mlir::Value i, mlir::ValueRange carried)> body);
  void forEach(Shape shape, llvm::function_ref<void(const Values &point)> body);

  mlir::Value buffer(Shape shape, mlir::Type element);
  mlir::Value bufferLike(mlir::Value array);
  /// A new buffer that holds `compute(point)` at each point.
  mlir::Value tabulate(Shape shape, mlir::Type element,
                       llvm::function_ref<mlir::Value(const Values &point)> compute);
  void copy(mlir::Value array, mlir::Value buffer);
  mlir::Value copyOf(mlir::Value array);
  /// Hands a buffer over to ops on tensors, which may overwrite it.
  mlir::Value tensorOf(mlir::Value buffer);
};

inline LoopBuilder::Shape shapeOf(mlir::Value array) {
  return llvm::cast<mlir::ShapedType>(array.getType()).getShape();
}

} // namespace lowtune
