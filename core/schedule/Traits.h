// What the defaults and limits of the families need to know of a nest.
#pragma once

#include "core/schedule/Family.h"

namespace lowtune::ir {

/// Whether some access steps by anything but 0 or 1 with `var`, so that a vector along it would be
/// gathered or scattered.
bool hasGaps(const Block &block, const Expr &var);

/// How badly neighbouring values of `var` suit a vector or a warp: the accesses of the nest, those
/// with gaps counted several times. An empty `var` stands for the innermost loop around each
/// access.
double scatterCost(const Problem &problem, const Expr &var);

/// Roughly the instructions for one point, with `lanes` along `var` where that is given.
int64_t codeSize(const Problem &problem, const Expr &var = {}, int64_t lanes = 1);

/// In bytes: the most common element in memory, and all the private arrays of one point.
int typicalElementBytes(const Problem &problem);
int64_t privateBytes(const Problem &problem);

/// The most lanes that the target's schedules give a vector of such elements.
int64_t widestVector(const Target &target, int64_t elementBytes);

/// The longest loop inside the nest that is not Sequential; 0 if there is none.
int64_t longestDistributableLoop(const Block &block, bool innermostOnly);
/// The longest innermost loop with constant bounds; 0 if there is none.
int64_t longestUnrollableLoop(const Block &block);

/// The loads of a loop-free nest that are contiguous along one of its loops while its output is
/// along the last. They always happen, and nothing in the nest writes what they read.
struct TransposedLoads {
  int loop = 0; ///< Its position in the nest.
  std::vector<Expr> loads;

  static std::optional<TransposedLoads> of(const Problem &problem);
};

/// Orders of a nest's loops, outermost first, each with its name ("0.2.1"). Only the three
/// innermost loops change places.
std::vector<std::pair<std::string, std::vector<int>>> loopOrders(std::size_t loops);

} // namespace lowtune::ir
