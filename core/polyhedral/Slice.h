// The instances of a SCoP that one iteration of some loops runs, and the loops that cut it further.
//
// Each loop that has been made is one of isl's parameters. Cutting S[i, k] : 0 <= k < i < 100 into
// tiles of 32 along i, and then along k, gives
//
//   addCoordinate(i, 32)    S[i, k] : 32 p0 <= i < 32 p0 + 32
//   scan(p0)                for p0 in 0..4
//   addCoordinate(k)        S[i, k] : ... and k = p1
//   scan(p1)                  for p1 in 0..min(32 p0 + 31, 99)
//
// Bounds come from projections, and so may take in iterations with no instance. A box has the exact
// condition, as far as the loops around it leave it open.
#pragma once

#include "core/polyhedral/Box.h"
#include "core/polyhedral/Scop.h"

namespace lowtune::polyhedral {

/// One dimension of a schedule: for each statement, a function of its iterations.
using Hyperplane = std::map<int, isl::pw_aff>;

class Slice {
public:
  /// All instances.
  explicit Slice(const Scop &scop);

  /// By statement. None is empty.
  const std::map<int, isl::set> &instances() const { return sets; }
  const Scop &scop() const { return *whole; }
  /// The same iteration of the same loops, with other instances.
  Slice with(const std::map<int, isl::set> &instances) const;
  Slice restrictedTo(llvm::ArrayRef<int> statements) const;

  /// Those with both ends in the slice.
  std::vector<Dependence> dependences() const;
  /// The strongly connected components, in an order in which they may run.
  std::vector<Slice> components() const;

  IntRange rangeOf(const Hyperplane &hyperplane) const;
  /// Whether no dependence crosses it, so that its loop is parallel.
  bool isCoincident(const Hyperplane &hyperplane) const;

  /// Keeps the instances in one tile of `size` along the hyperplane, and gives the parameter that
  /// is the tile's number.
  int addCoordinate(const Hyperplane &hyperplane, int64_t size = 1);
  /// Another parameter, for the sum of those.
  int addSum(llvm::ArrayRef<int> coordinates);
  /// The loop over such a parameter; none where the loops before it determine its value.
  std::optional<ir::For> scan(int coordinate, ir::Symbols &symbols);

  /// The most iterations that a loop has at once. No further loop may have been scanned.
  int64_t widthOf(int scanned) const;
  /// A condition that holds wherever there is an instance. The code has to stand under it.
  Expr takeGuard();

  /// Of a slice with one statement: whether it makes a Box.
  bool isBox() const;
  ir::Block writeBoxes(const BoxScheduler &scheduler, ir::Symbols &symbols) const;

private:
  int addParameter();
  /// Gives the last open term of the sum its value. The bounds of single statements may hide that.
  bool takeRestOfSum(int coordinate);
  isl::pw_aff parameterOn(const isl::set &set, int parameter) const;
  isl::basic_set shadowOf(isl::basic_set part, int keptParameter) const;
  /// A convex set around the shadows of all parts.
  isl::basic_set commonShadow(int keptParameter) const;
  std::vector<bool> parallelDimensions() const;
  /// `dimensions` gives the order of the loops, and is left with those that became one.
  Box box(std::vector<int> &dimensions, const std::vector<bool> &isParallel,
          const BoxScheduler &scheduler, ir::Symbols &symbols) &&;

  const Scop *whole;
  std::map<int, isl::set> sets;
  Parameters parameters;
  isl::set known; ///< What the loops and guards so far say of the parameters.
  int total = -1; ///< The parameter that is the sum of `terms`.
  std::vector<int> terms;
};

} // namespace lowtune::polyhedral
