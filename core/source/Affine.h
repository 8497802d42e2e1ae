// Affine expressions as a task's source spells them.
//
// They are binary trees that are folded as they are built, with constants on the right:
//
//   d1 + 3 + d0                 d0 + d1 + 3
//   d0 + d0 floordiv 4 * -4     d0 mod 4
//   d0 * 8 + d1 * -2 + -1       d0 * 8 - d1 * 2 - 1
//
// Task keys depend on exactly which folds there are, so none may be added or dropped.
#pragma once

#include "core/source/Listing.h"

#include <memory>
#include <optional>
#include <span>

namespace lowtune::source {

class Affine {
public:
  static Affine constant(std::int64_t value);
  static Affine dimension(std::int64_t position);

  Affine plus(const Affine &other) const;
  Affine times(std::int64_t factor) const;
  /// The divisors are positive.
  Affine floorDiv(std::int64_t divisor) const;
  Affine mod(std::int64_t divisor) const;

  /// With `dimensions[i]` for dimension i.
  Text spelled(std::span<const Text> dimensions) const;

  bool operator==(const Affine &other) const;

private:
  enum class Kind : std::uint8_t { Constant, Dimension, Add, Multiply, FloorDiv, Mod };

  Affine(Kind kind, std::int64_t number, std::vector<Affine> operands = {});

  const Affine &left() const { return operands->front(); }
  const Affine &right() const { return operands->back(); }
  /// As a multiple of something: x * 3 is (x, 3), and x is (x, 1).
  std::pair<const Affine &, std::int64_t> scaled() const;
  std::optional<Affine> foldedSum(const Affine &other) const;
  std::int64_t findDivisor() const;
  bool isMultipleOf(std::int64_t divisor) const { return knownDivisor % divisor == 0; }

  /// The dimensions, and the parts that have been spelled, since an expression is a DAG.
  struct Spelling;
  Text spelled(Spelling &spelling) const;
  Text spelledAnew(Spelling &spelling) const;
  Text spelledSum(Spelling &spelling) const;
  Text enclosed(Spelling &spelling) const;

  Kind kind;
  std::int64_t number; ///< The constant, position, factor or divisor.
  /// Two of an Add, one of the other operations, and null for a leaf.
  std::shared_ptr<const std::vector<Affine>> operands;
  std::int64_t knownDivisor;
};

/// Several expressions over dimensions that stand for `operands`.
struct AffineForm {
  std::vector<Value> operands;
  std::vector<Affine> results;

  /// "%arg1 * 4 + %arg2"
  Text inlined() const;
  /// "affine_map<(d0, d1) -> (d0 * 4 + d1)>(%arg1, %arg2)"
  Text asMap() const;
  /// "affine_set<(d0) : (d0 - 1 >= 0)>(%arg1)"
  Text asSet() const;
  /// A constant, or a map; `extreme` goes before one with several results.
  Text asBound(std::string_view extreme) const;
};

} // namespace lowtune::source
