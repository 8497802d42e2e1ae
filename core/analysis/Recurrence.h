// The scalars that a loop carries and that are more than accumulators, since something reads them
// on the way: selections and scans.
//
//   for i { t = x[i]; x[i] = s; s = s + t }         s becomes s + x[i], so this is a scan
//
// The body is run on symbols, so branches, locals and the order of its statements do not matter.
#pragma once

#include "core/analysis/Selection.h"

namespace lowtune::ir {

/// A scalar that terms are combined into, and of which each step may be read.
struct Scan {
  ArrayId array = 0;
  Opcode op = Opcode::AddF;
  Expr identity, term;
  /// Of a running minimum or maximum of floats by a comparison, which does not commute on zeros.
  std::optional<Selection> comparison = {};

  Expr combine(const Expr &earlier, const Expr &later) const;
  bool rounds() const { return op == Opcode::AddF || op == Opcode::MulF; }
};

struct Recurrences {
  /// The variables of the loop and of those perfectly nested in it, whose body is meant below.
  std::vector<Expr> loops;
  Block head; ///< The statements up to the last inner loop. Terms are evaluated after them.
  Block rest; ///< The other statements, but for those that update the selections.
  std::vector<Selection> selections;
  std::vector<Scan> scans;

  /// Where the loop has to run in order: a scalar that is to blame, and how if that is known.
  std::optional<ArrayId> obstacle;
  std::string how;

  bool empty() const { return selections.empty() && scans.empty() && !obstacle; }
  IdSet arrays() const;
  /// The arrays that a selection reads again after the loop, other than its own.
  IdSet readAgain(const Selection &selection) const;
  /// `head`, if the selection needs it then.
  Block headFor(const Selection &selection) const;
};

/// Accumulators and arrays are left to the caller.
Recurrences recurrencesOf(const For &loop, const Symbols &symbols);

} // namespace lowtune::ir
