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
  /// On a GPU: the variables that count the threads of a team and the teams of a block.
  Expr thread = 0, team = 0;
  Expr valid = boolean(true); ///< Whether the team has work. The whole block runs the code anyway.
};

/// Code in place of the loop. It leaves the scalars that the loop carries in every thread.
Block distributeLoop(const For &loop, const Distribution &distribution, Symbols &symbols,
                     TargetKind target);

/// On the CPU: distributes the innermost loops that are not Sequential over `groups` vectors.
Block vectorizeInnermost(Block block, int64_t lanes, int64_t groups, Symbols &symbols);

/// The position of the one reduction loop of a nest, if splitReduction can cut it.
std::optional<std::size_t> splittableLoop(const Nest &nest, const Symbols &symbols);

/// Cuts that loop into at most `parts` pieces, each a multiple of `granule` long.
///
///   nest i { s = c[i]; for k { s += x[i, k] }; c[i] = s }
///   =>  nest p, i { s = 0; for k in piece p { s += x[i, k] }; t[p, i] = s }
///       nest i { s = c[i]; for p { s += t[p, i] }; c[i] = s }
///
/// A scan takes a second pass over its pieces, and a fourth nest for any statements after it.
///
///   nest i { s = 0; for k { s += x[i, k]; y[i, k] = s } }
///   =>  nest p, i { s = 0; for k in piece p { s += x[i, k] }; t[p, i] = s }
///       nest i { s = 0; for p { u[p, i] = s; s += t[p, i] } }
///       nest p, i { s = u[p, i]; for k in piece p { s += x[i, k]; y[i, k] = s } }
std::vector<Nest> splitReduction(const Nest &nest, int64_t parts, int64_t granule,
                                 Symbols &symbols);
/// Whether one of those nests runs the pieces, which its first loop counts. The others are short.
inline bool runsPieces(const Nest &part, const Nest &whole) {
  return part.loops.size() > whole.loops.size();
}

/// Separates the affine conditions that stand around a whole body from the body.
std::pair<Expr, Block> peelGuard(const Block &body);

} // namespace lowtune::ir
