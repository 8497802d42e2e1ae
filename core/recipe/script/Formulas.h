// The params of a transform script as functions of its knobs, with the arithmetic of SMT-LIB's
// integers. False and true are 0 and 1. Free of MLIR.
#pragma once

#include "core/Space.h"

#include <map>
#include <set>

namespace lowtune {

enum class Operator : std::uint8_t {
  Constant,
  Knob,
  Abs,
  Not,
  Add,
  Subtract,
  Multiply,
  Divide, ///< Rounds so that the remainder is never negative.
  Modulo,
  Equal,
  Unequal,
  Less,
  AtMost,
  Greater,
  AtLeast,
  And,
  Or,
  Choose, ///< The second operand if the first holds, else the third.
};

/// A position in Formulas. Equal formulas have the same one.
using Formula = std::size_t;

class Formulas {
public:
  /// Nothing after a division by zero or an overflow, unless And, Or or Choose can do without it.
  using Number = std::optional<std::int64_t>;

  Formula constant(std::int64_t value);
  /// `numbers` has one entry for each value of the knob.
  Formula knob(std::size_t position, std::vector<std::int64_t> numbers);
  Formula apply(Operator what, std::vector<Formula> operands);

  /// The value of every formula.
  std::vector<Number> evaluate(const Config &config) const;
  /// The positions of the knobs that it depends on.
  std::set<std::size_t> knobsOf(Formula formula) const;
  /// "tile % (rows * 2) == 0". What lies very deep is shown as "...".
  std::string print(Formula formula, const std::vector<Knob> &knobs, int depth = 0) const;

private:
  struct Node {
    Operator what;
    std::vector<Formula> operands = {};
    std::vector<std::int64_t> numbers = {};
    std::size_t knob = 0;
    auto operator<=>(const Node &) const = default;
  };
  Formula add(Node node);

  std::vector<Node> nodes; ///< Operands come before their users.
  std::map<Node, Formula> positions;
};

} // namespace lowtune
