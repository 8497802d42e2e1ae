// A reduction across threads. Within a warp it is a butterfly of shuffles, which leaves the result
// in every lane; the warps of a larger team exchange theirs through shared memory.
//
//   lane       0         1         2         3
//   start      a         b         c         d
//   xor 2     a+c       b+d       c+a       d+b
//   xor 1   a+c+b+d   b+d+a+c   c+a+d+b   d+b+c+a
#pragma once

#include "core/analysis/Recurrence.h"
#include "core/analysis/Reduction.h"

namespace lowtune::ir {

/// Combines `value` over each `width` neighbouring lanes, a power of two. The whole warp must run
/// it.
Expr reduceLanes(const Accumulator &accumulator, Expr value, int64_t width);

/// Leaves the team's `partial` values, combined, in every thread's `total`. `team` and `thread` are
/// the variables that count the teams of a block and the threads of a team. The whole block must
/// run it.
Block reduceTeam(const Accumulator &accumulator, const Expr &partial, ArrayId total,
                 const Expr &team, const Expr &thread, Symbols &symbols);

struct TeamScan {
  Block code;
  Expr before, total; ///< The values of the team's earlier threads combined, and those of all.
};
/// The same butterfly, in the order of the threads: each takes in its partner's sum so far where
/// that is of earlier threads. In a team of several warps, a barrier must precede the next run.
TeamScan scanTeam(const Scan &scan, const Expr &value, const Expr &team, const Expr &thread,
                  Symbols &symbols);

} // namespace lowtune::ir
