// Vectors along the innermost loops of a CPU kernel.
//
// In a triangular solve each sum needs the result of the one before:
//
//   for i { s = b[i]; for j in 0..i { s -= l[i, j] * x[j] }; x[i] = s / l[i, i] }
//
// A vector with x[i - 1] in it would wait for that store to reach the cache, and the next store
// would wait for the sum across its lanes. So the freshest terms come last, as scalars, and the
// vectors of several rows are in flight at once.
#include "core/analysis/Access.h"
#include "core/analysis/Recurrence.h"
#include "core/schedule/Loops.h"

namespace lowtune::ir {
namespace {

/// The steps of the outer loop that it takes for a stored value to be of use in a vector.
constexpr int64_t freshTerms = 3;

/// Whether an iteration of a sum reads what the previous iteration of `outer` has stored.
bool readsLastResult(const For &sum, const Expr &iteration, const For &outer,
                     const Symbols &symbols) {
  const std::vector<Access> around = accessesOf(outer.body);
  return llvm::any_of(accessesOf(sum.body), [&](const Access &read) {
    const Expr element = substitute(read.index, {{sum.var->id(), iteration}});
    return !symbols.isPrivate(read.array) && element != read.index &&
           llvm::any_of(around, [&](const Access &write) {
             return write.isWrite && write.array == read.array &&
                    substitute(write.index, {{outer.var->id(), outer.var - 1}}) == element;
           });
  });
}

/// Takes the freshest terms out of a sum, and as many more as leave it whole vectors.
Block peelFreshTerms(For &sum, const For &outer, int64_t lanes, Symbols &symbols) {
  if (lanes == 1 || sum.kind != LoopKind::Reduction || !recurrencesOf(sum, symbols).empty())
    return {};
  const bool areLast = readsLastResult(sum, sum.end - 1, outer, symbols);
  if (!areLast && !readsLastResult(sum, sum.begin, outer, symbols))
    return {};
  const Expr length = sum.end - sum.begin, whole = maximum(length - freshTerms, 0) / lanes * lanes;
  Block scalars = repeat(symbols, whole, length, [&](const Expr &n) {
    return substitute(sum.body, {{sum.var->id(), areLast ? sum.begin + n : sum.end - 1 - n}});
  });
  if (areLast)
    sum.end = sum.begin + whole;
  else
    sum.begin = sum.end - whole;
  return scalars;
}

Block vectorize(Block block, const For *outer, const Distribution &distribution, Symbols &symbols) {
  Block result;
  for (Stmt &stmt : block) {
    For *loop = stmt.as<For>();
    if (loop && loop->kind != LoopKind::Sequential && !hasLoops(loop->body)) {
      Block scalars = outer ? peelFreshTerms(*loop, *outer, distribution.lanes, symbols) : Block();
      append(result, distributeLoop(*loop, distribution, symbols, TargetKind::Cpu));
      append(result, std::move(scalars));
      continue;
    }
    for (Block *nested : stmt.blocks())
      *nested = vectorize(*nested, loop ? loop : outer, distribution, symbols);
    result.push_back(std::move(stmt));
  }
  return result;
}

} // namespace

Block vectorizeInnermost(Block block, int64_t lanes, int64_t groups, Symbols &symbols) {
  return vectorize(std::move(block), nullptr, {lanes, groups}, symbols);
}

} // namespace lowtune::ir
