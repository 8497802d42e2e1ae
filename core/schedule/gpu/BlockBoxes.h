// Deals the boxes of a polyhedral schedule out to the threads of a block. A barrier ends each box,
// so the loops between boxes run in step in all threads. A box takes one of three forms:
//
//   form      where                                           a thread takes
//   product   two parallel loops have points enough           a few rows times a few columns; see
//                                                             ThreadSums.h and StagedSums.h
//   team      a sum has too few points, or runs along a row   part of one point's terms; shuffles
//                                                             combine the parts
//   points    elsewhere                                       whole points
//
// Neighbouring threads take neighbouring columns, or in a team neighbouring terms. With 8 threads:
//
//   for i in 0..2, j in 0..3 { ... }       =>   i = t / 4; j = t % 4; if (j < 3) { ... }; barrier
#pragma once

#include "core/schedule/gpu/StagedSums.h"

namespace lowtune::ir {

/// `body` for the iteration at `index`, if that is before the loop's end. The iteration gets a
/// variable, since conditions multiply where minima and maxima are substituted into each other.
Block atIteration(const For &loop, const Expr &index, Block body, Symbols &symbols);

class BlockBoxes : public polyhedral::BoxScheduler {
public:
  /// `thread` counts a power of two, and whole warps. Without `staged` no operand is staged.
  BlockBoxes(Expr thread, StagedSums *staged, Symbols &symbols)
      : thread(std::move(thread)), staged(staged), symbols(symbols) {}

  std::vector<int> order(const polyhedral::Box &box) const override;
  Block write(polyhedral::Box box) const override;
  bool wantsWidths() const override { return true; }

private:
  Expr thread;
  StagedSums *staged;
  Symbols &symbols;
};

} // namespace lowtune::ir
