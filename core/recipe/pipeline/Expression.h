// The expressions of a pipeline: what stands in ${...}, in `when` and in a constraint.
//
//   expression  A if CONDITION else B
//   operators   or; and; not; == != < <= > >=; + -; * / %; -     (the loosest first)
//   operands    12, true, false, 'word', a name, min(A, B), max(A, B), (A)
#pragma once

#include "lowtune/values/KnobValue.h"

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

namespace lowtune {

/// It cannot be read, or has no value, as 1 / 0 and 'a' + 1 have none.
struct ExpressionError : std::runtime_error {
  using runtime_error::runtime_error;
};

/// 0 and the empty word are false.
bool isTrue(const KnobValue &value);

class Expression {
public:
  /// Gives the place of a name among the variables, or throws.
  using Resolve = std::function<int(const std::string &name)>;
  /// Throws ExpressionError.
  static Expression parse(std::string_view text, const Resolve &resolve);

  /// Throws ExpressionError.
  KnobValue evaluate(std::span<const KnobValue *const> variables) const;

  /// The variable that it consists of.
  std::optional<int> asVariable() const;
  /// Each once, in rising order.
  std::vector<int> variables() const;
  /// Each variable that it tests for being, or not being, a certain word.
  std::vector<std::pair<int, std::string>> comparedWords() const;

private:
  enum class Kind : std::uint8_t {
    Literal,
    Variable,
    Choice,
    Or,
    And,
    Not,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Sum,
    Difference,
    Product,
    Quotient,
    Remainder,
    Least,
    Greatest,
  };
  class Parser;

  static std::int64_t calculate(Kind kind, std::int64_t left, std::int64_t right);
  void walk(const std::function<void(const Expression &)> &visit) const;

  Kind kind = Kind::Literal;
  KnobValue literal;
  int variable = 0;
  std::vector<Expression> operands;
};

} // namespace lowtune
