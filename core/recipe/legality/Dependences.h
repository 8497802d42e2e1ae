// Dependences between the iterations of affine.for ops, on the user's multi-dimensional buffers.
//
//   for r, c: g[r, c] = g[r - 1, c + 1]
//
// Iteration (r, c) writes what (r + 1, c - 1) reads. So r carries a dependence, and c reverses it:
// the later of the two has the smaller c, and would run first if the loops were tiled or swapped.
//
// Unlike MLIR's own test, this one takes two views of a buffer to overlap, knows that a condition
// does not hold in its else branch, and sees accesses other than affine.load and affine.store.
#pragma once

#include "mlir/Dialect/Affine/IR/AffineOps.h"

#include <map>
#include <optional>
#include <string>

namespace lowtune::legality {

struct Access {
  mlir::Operation *op = nullptr;
  mlir::Value memref; ///< Null for an op that may touch anything.
  bool isWrite = false;
  /// Whether it is an affine.load or an affine.store.
  bool isAffine() const;
};

/// In program order.
std::vector<Access> accessesIn(mlir::Operation *scope);

/// How an access moves as a loop advances, with all other loops held still.
enum class Motion : std::uint8_t {
  None,
  Contiguous, ///< Its last subscript alone, by one element for each step of 1.
  Strided,    ///< Its last subscript alone, in another way.
  Across,     ///< Some other subscript.
};
Motion motionOf(const Access &access, mlir::affine::AffineForOp loop);

/// Whether `loop` ends just as the last subscript of a contiguous access leaves its buffer.
bool endsWithBuffer(const Access &access, mlir::affine::AffineForOp loop);

/// Whether the value is computed from the variable of the loop.
bool dependsOn(mlir::Value value, mlir::affine::AffineForOp loop);
bool boundsDependOn(mlir::affine::AffineForOp inner, mlir::affine::AffineForOp outer);

/// Whether its upper bound less its lower may be under `length`: with 1, whether it may not run.
bool mayBeShorterThan(mlir::affine::AffineForOp loop, std::int64_t length);

class Dependences {
public:
  /// The arguments of a function lie apart, unless the module calls it.
  explicit Dependences(mlir::ModuleOp module);

  /// What ties two iterations of the loop together, as the rest of a sentence about the loop. With
  /// `reverser`, a loop of its band, only where the later iteration is earlier in that one.
  std::optional<std::string> carriedBy(mlir::affine::AffineForOp loop,
                                       mlir::affine::AffineForOp reverser = nullptr);

  bool mayOverlap(mlir::Value a, mlir::Value b) const;
  /// Whether equal subscripts, and only those, name the same element throughout `scope`.
  static bool hasFixedElements(mlir::Value memref, mlir::Operation *scope);

  /// Tests take time by the square of the accesses, so larger nests are not analysed.
  static constexpr std::size_t mostAccesses = 400;

private:
  std::optional<std::string> findCarried(mlir::affine::AffineForOp loop,
                                         mlir::affine::AffineForOp reverser);
  bool isDistinct(mlir::Value buffer) const;

  llvm::DenseSet<mlir::Operation *> calledFunctions;
  std::map<std::pair<mlir::Operation *, mlir::Operation *>, std::optional<std::string>> known;
};

} // namespace lowtune::legality
