// Transformations of the loops inside a kernel, shared by the families of both targets.
#pragma once

#include "core/analysis/Reduction.h"
#include "core/schedule/Jam.h"

namespace lowtune::ir {

/// Unrolls the innermost loops that have constant bounds; a factor past the extent removes one.
Block unrollInnermost(Block block, int64_t factor, Symbols &symbols);

/// How the iterations of a Parallel or Reduction loop are dealt out: each of `threads` threads
/// takes `lanes` in a row, `groups` times in one trip.
struct Distribution {
  int64_t lanes = 1, groups = 1, threads = 1;
  Expr thread = 0;
};

struct DistributedLoop {
  Block setUp, loop;
  /// For each accumulator, the sum of this thread's terms alone, without its starting value.
  std::vector<std::pair<Accumulator, Expr>> partials;
};
DistributedLoop distributeLoop(const For &loop, const Distribution &distribution, Symbols &symbols,
                               TargetKind target);

/// The position of the one reduction loop of a nest, if splitReduction can cut it.
std::optional<std::size_t> splittableLoop(const Nest &nest, const Symbols &symbols);

/// Cuts that loop into at most `parts` pieces, each a multiple of `granule` long.
///
///   nest i { s = c[i]; for k { s += x[i, k] }; c[i] = s }
///   =>  nest p, i { s = 0; for k in piece p { s += x[i, k] }; t[p, i] = s }
///       nest i { s = c[i]; for p { s += t[p, i] }; c[i] = s }
std::pair<Nest, Nest> splitReduction(const Nest &nest, int64_t parts, int64_t granule,
                                     Symbols &symbols);

/// Separates the affine conditions that stand around a whole body from the body.
std::pair<Expr, Block> peelGuard(const Block &body);

} // namespace lowtune::ir
