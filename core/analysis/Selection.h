// Minima and maxima that are written with comparisons, and the values that ride along with them.
//
//   for i { if (x[i] > m) { m = x[i]; k = i } }          key m, term x[i], and k rides along
//
// Front ends spell this in many ways, which differ on ties and NaNs. So no pattern is matched. The
// updates are worked out for each way in which the term can stand to the key, which gives a table:
//
//   x[i] is      worse   equal   better   a NaN   (m is a NaN)
//   m, k         keep    keep    take     keep    keep              the loop above
//   m, k         keep    keep    take     take    keep              tosa.argmax
//   m, k         keep    take    take     take    take              m > x[i] ? m : x[i]
//
// With these first three columns, and no NaN, only the first or the last best term leaves a trace.
#pragma once

#include "core/ir/Stmt.h"

namespace lowtune::ir {

/// The value of each scalar after an iteration, in terms of the values before it.
using Updates = std::map<ArrayId, Expr>;

struct Selection {
  /// Which of several best terms decides. `Least` is the one with the least value for the scalar,
  /// for positions that come from an array.
  enum class End : std::uint8_t { First, Last, Least };

  /// A scalar that takes `value` in the iteration that decides.
  struct Choice {
    ArrayId array = 0;
    Expr value;
    End end = End::First;
    /// Whether it does so where that term only equals the key's starting value. This is constant,
    /// or compares the iteration's position with a scalar that holds one.
    Expr onTie;
  };

  ArrayId key = 0;
  Opcode op = Opcode::MaximumF; ///< It gives the better of two numbers.
  Expr term;
  Expr guard; ///< Iterations in which it fails change nothing, and may not evaluate the term.
  /// The key is among them if it is a float that takes a tie's zero whatever its sign.
  std::vector<Choice> choices;
  bool takesNan = false;  ///< A term that is a NaN may change something.
  bool leavesNan = false; ///< Something may change while the key is a NaN.
  Updates updates;        ///< Of the key and all that rides along.

  /// `loops` are the variables of a perfect nest around the updates, outermost first.
  static std::optional<Selection> of(ArrayId key, const Updates &all, llvm::ArrayRef<Expr> loops);

  IdSet arrays() const;
  const Choice *choiceOfKey() const;
  /// The first choice that this end decides, if any.
  const Choice *choiceAt(End end) const;
  /// Whether a first term decides even if no term is better than the worst number.
  bool needsWorstTerms() const;
  /// Whether some data needs the iterations in order.
  bool mayRunInOrder() const { return takesNan || leavesNan || needsWorstTerms(); }

  bool isMaximum() const;
  Expr isBetter(const Expr &a, const Expr &b, bool orEqual = false) const;
};

/// Of two integers or two floats.
Expr areEqual(const Expr &a, const Expr &b);

} // namespace lowtune::ir
