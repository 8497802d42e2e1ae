// A selection in any order. A search finds the best term and where it stands, and the iteration at
// that position then decides against the starting values.
//
//   for i { if (x[i] > m) { m = x[i]; k = f(i) } }
//   =>  best = -inf; first = none
//       for i { first = x[i] > best ? i : first; best = x[i] > best ? x[i] : best }
//       if (best > m) { m = best; k = f(first) }
//
// Lanes, threads and pieces each search their own terms, and positions settle their ties. What a
// NaN does may depend on all that came before it. Where one turns up in such a selection, the
// iterations run again, in order.
#pragma once

#include "core/analysis/Recurrence.h"
#include "core/analysis/Reduction.h"

namespace lowtune::ir {

class Search {
public:
  /// `selection` is one of the loop's `recurrences`. All three must outlive the search.
  Search(const For &loop, const Recurrences &recurrences, const Selection &selection,
         Symbols &symbols);

  /// The scalars of the search: the best term, and the positions that the selection needs.
  IdSet arrays() const;
  Block setUp() const;
  /// Meets the term of one iteration.
  Block step() const;
  /// Meets the results of a search of later iterations, which `result` gives for each array.
  Block merge(llvm::function_ref<Expr(ArrayId)> result) const;

  /// Gives the copies of a scalar, as vectors, in the searches of interleaved iterations.
  using Copies = llvm::function_ref<llvm::SmallVector<Expr>(ArrayId)>;
  /// Combines such vectors, and stores the result in the accumulator.
  using Reduce = llvm::function_ref<Block(const Accumulator &, llvm::SmallVector<Expr>)>;
  Block join(Copies copies, Reduce reduce) const;

  /// Updates the selection's own scalars, once the search is over.
  Block decide() const;

private:
  using End = Selection::End;

  /// How the positions of tied terms combine. The identity stands for no position.
  Accumulator tieBreak(End end) const;
  Expr isNone(End end, const Expr &position) const;
  Expr takes(End end, const Expr &term, const Expr &position) const;
  Expr bestOf(const Expr &term, const Expr &old) const;
  Block meet(const Expr &term, llvm::function_ref<Expr(End)> position) const;
  Block replayAt(End end, const std::map<ArrayId, ArrayId> &next) const;
  Block replay() const;
  Block inOrder() const;

  const For &loop;
  const Recurrences &recurrences;
  const Selection &selection;
  Symbols &symbols;
  Scalar positionType;
  ArrayId best;
  std::map<End, ArrayId> positions;
};

/// The searches for all of a loop's selections.
std::vector<Search> searchesOf(const For &loop, const Recurrences &recurrences, Symbols &symbols);
/// What follows the head in the loop's body, with searches in place of the selections.
Block restWith(llvm::ArrayRef<Search> searches, const Recurrences &recurrences);
/// The loop with searches in place of the selections.
For searchingLoop(const For &loop, const Recurrences &recurrences, llvm::ArrayRef<Search> searches);

} // namespace lowtune::ir
