// Scalar code for one lane of a vector.
//
// A lane is computed where it is asked for, from the lanes of the op's operands. So a chain of ops
// becomes one expression, in a loop over the lanes of the op that ends the chain:
//
//   %v = vector.load %x[%i]                       for l in 0 to 8 {
//   %w = arith.addf %v, %v                 =>       v = x[i + l]
//   vector.store %w, %y[%i]                         y[i + l] = v + v
//                                                 }
//
// Where that would be wrong or wasteful, a vector is stored in a buffer first: see Buffering.h.
#pragma once

#include "core/import/LoopBuilder.h"

namespace lowtune {

/// The op inside a vector.mask, or else `op` itself.
mlir::Operation *unmasked(mlir::Operation *op);

/// Lane l of a load, store or transfer is the element at `start` of `buffer`, plus l[i] in the
/// dimension that result i of `map` names.
struct LaneLayout {
  mlir::Value buffer;
  llvm::SmallVector<mlir::Value> start;
  mlir::AffineMap map;
};
std::optional<LaneLayout> laneLayoutOf(mlir::Operation *op);

class Lanes {
public:
  explicit Lanes(mlir::Operation *function) : b(function) {}

  /// Each inserts its code before the op, and leaves the op in place.
  void storeInBuffer(mlir::OpResult vector);
  /// For an op that gives no vector: a store, or an op whose scalar results are replaced.
  void lowerConsumer(mlir::Operation *op);

private:
  using Value = mlir::Value;
  using Values = llvm::SmallVector<Value>;
  using Indices = llvm::ArrayRef<Value>;

  /// A position, and the vectors that have been computed there.
  struct Lane {
    explicit Lane(Indices indices = {}) : indices(indices) {}
    Values indices;
    llvm::DenseMap<Value, Value> known;
  };

  // Lanes.cpp
  Value at(Value vector, Lane &lane);
  Value at(Value vector, Indices indices);
  Value compute(mlir::OpResult result, Lane &lane);
  Value elementwise(mlir::Operation *op, unsigned result, Lane &lane);
  Value constant(mlir::Operation *op, Indices indices);
  Values indicesOf(llvm::ArrayRef<int64_t> values);
  Value apply(mlir::AffineExpr expr, mlir::ValueRange dims);
  Value plus(Value x, Value y);
  Value less(Value x, Value y);
  /// A null condition always holds.
  Value both(Value x, Value y);
  Value choose(Value condition, llvm::function_ref<Value()> yes, llvm::function_ref<Value()> no);
  void when(Value condition, llvm::function_ref<void()> body);
  /// A nest of loops from 0 up to `ends`, which carries one value.
  Value fold(Indices ends, Value start, llvm::function_ref<Value(Indices, Value)> body);
  void forEachLane(Value vector, llvm::function_ref<void(Lane &)> body);

  // Each of the following gives null for an op that is not of its kind.

  // Moves.cpp
  Value moved(mlir::Operation *op, unsigned result, Indices indices);
  Value inserted(Value source, Value destination, Indices offsets, Indices indices);
  Value reinterpreted(Value source, mlir::VectorType type, Indices indices);
  /// For the ops that list their lanes one by one: vector.shuffle and vector.from_elements.
  void storeListed(mlir::Operation *op, Value buffer);

  // Reductions.cpp
  Value reduced(mlir::Operation *op, unsigned result, Value mask, Lane &lane);
  Value contracted(mlir::Operation *op, Value mask, Lane &lane);
  Value scanned(mlir::Operation *op, unsigned result, Indices indices);

  // Accesses.cpp
  struct Element {
    Value buffer;
    Values subscripts;
    Value isAccessed; ///< Null where it always is.
  };
  Element elementOf(mlir::Operation *op, Value mask, Lane &lane);
  Element transferredElement(mlir::Operation *op, Value mask, Element element, Indices indices);
  Value loaded(mlir::Operation *op, Value mask, Value passthru, Lane &lane);
  void store(mlir::Operation *op, Value mask);

  LoopBuilder b;
  llvm::DenseMap<Value, Value> buffers;
  llvm::DenseMap<mlir::Attribute, mlir::StringAttr> globals;
  mlir::Operation *unsupported = nullptr; ///< The first op whose lanes could not be computed.
};

} // namespace lowtune
