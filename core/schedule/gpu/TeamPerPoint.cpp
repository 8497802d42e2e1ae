#include "core/schedule/gpu/TeamPerPoint.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Recurrence.h"
#include "core/schedule/Loops.h"
#include "core/schedule/Traits.h"
#include "core/schedule/gpu/Quantized.h"
#include "core/schedule/gpu/ThreadPerPoint.h"

namespace lowtune::ir {

static const For *sharedLoop(const Stmt &stmt) {
  const For *loop = stmt.as<For>();
  return loop && loop->kind != LoopKind::Sequential ? loop : nullptr;
}

IdSet rowArrays(const Block &body, const Symbols &symbols) {
  IdSet rows;
  for (const Stmt &stmt : body) {
    if (const For *loop = sharedLoop(stmt)) {
      IdSet own = (effectsOf(stmt).writes & privatesOf(stmt, symbols)) - localsOf(stmt);
      for (const Accumulator &accumulator : accumulatorsOf(*loop, symbols))
        own -= {accumulator.array};
      rows |= own - recurrencesOf(*loop, symbols).arrays();
    }
  }
  return rows;
}

static bool canShareRecurrences(const For &loop, const IdSet &rows, const Symbols &symbols) {
  const Recurrences recurrences = recurrencesOf(loop, symbols);
  // All teams of a block go through the steps of the longest scan, whether they have work or not.
  const Expr length = loop.end - loop.begin;
  if (!recurrences.scans.empty() && !asConstant(length) &&
      (!isBounded(length->range) || mayTrap(length) ||
       llvm::any_of(length->reads, [&](ArrayId array) {
         return symbols[array].size > 1 || symbols.isPrivate(array);
       })))
    return false;
  // The element that decides a selection may be another thread's.
  return llvm::none_of(recurrences.selections, [&](const Selection &selection) {
    return recurrences.readAgain(selection).intersects(rows);
  });
}

bool suitsTeams(const Nest &nest, const Symbols &symbols) {
  const Block body = peelGuard(nest.body).second;
  const IdSet rows = rowArrays(body, symbols), privates = privatesOf(body, symbols);
  for (const Stmt &stmt : body) {
    const For *loop = sharedLoop(stmt);
    if (loop && !canShareRecurrences(*loop, rows, symbols))
      return false;
    for (const Access &access : accessesOf(stmt))
      if (rows.contains(access.array) &&
          !(loop && loop->begin == Expr(0) && access.index == loop->var))
        return false;
    // Every thread keeps the privates up to date, and one alone writes to memory.
    const IdSet written = effectsOf(stmt).writes - localsOf(stmt);
    if (!loop && written.intersects(privates) && !(written - privates).empty())
      return false;
  }
  return llvm::any_of(body, sharedLoop);
}

For collapsed(For loop, Symbols &symbols) {
  const For *inner = only<For>(loop.body);
  // A thread holds the elements of a private row that the loop as written would give it.
  const bool usesRow = llvm::any_of(privatesOf(loop.body, symbols) - localsOf(loop.body),
                                    [&](ArrayId array) { return symbols[array].size > 1; });
  if (!inner || usesRow || inner->kind != loop.kind || !loop.locals.empty() ||
      loop.staticExtent() != extentOf(loop.var) || inner->staticExtent() != extentOf(inner->var))
    return loop;
  const int64_t extent = extentOf({loop.var, inner->var});
  const Expr joint = symbols.addVariable({0, extent - 1});
  return collapsed({.var = joint,
                    .begin = 0,
                    .end = extent,
                    .body = substitute(inner->body, unflatten({loop.var, inner->var}, joint)),
                    .locals = inner->locals,
                    .kind = loop.kind},
                   symbols);
}

ScheduledKernel teamPerPoint(const Nest &nest, const TeamShape &shape, Symbols &symbols) {
  const int64_t points = extentOf(nest.loops), step = shape.threads * shape.lanes;
  const Expr block = symbols.addVariable({0, ceilDiv(points, shape.teams) - 1});
  const Expr team = symbols.addVariable({0, shape.teams - 1}),
             thread = symbols.addVariable({0, shape.threads - 1});
  const Substitution point = unflatten(nest.loops, block * shape.teams + team);
  auto [guard, body] = peelGuard(nest.body);
  // Barriers and shuffles need every thread, so each statement tests this for itself.
  const Expr valid = both(less(block * shape.teams + team, points), substitute(guard, point));

  for (Stmt &stmt : body)
    if (const For *loop = sharedLoop(stmt))
      stmt = collapsed(*loop, symbols);

  std::map<ArrayId, ArrayId> shares;
  int64_t unroll = shape.unroll;
  for (ArrayId row : rowArrays(body, symbols)) {
    const int64_t steps = ceilDiv(symbols[row].size, step);
    // One element would pass for a scalar that the loop carries, so each has one more for now.
    shares[row] =
        symbols.addTemporary(symbols[row].element, steps * shape.lanes + 1, Memory::Private);
    unroll = std::max(unroll, steps); // Constant subscripts keep the share in registers.
  }
  body = redirect(substitute(std::move(body), point), [&](ArrayId array, const Expr &index) {
    return shares.contains(array)
               ? std::optional(
                     std::pair(shares[array], index / step * shape.lanes + index % shape.lanes))
               : std::nullopt;
  });

  ScheduledKernel kernel{.blocks = {block}, .threads = {thread, team}};
  const IdSet privates = privatesOf(body, symbols);
  Effects unordered;
  for (const Stmt &stmt : body) {
    const Effects own{effectsOf(stmt).reads - privates, effectsOf(stmt).writes - privates};
    if (own.conflictsWith(unordered)) {
      kernel.body.emplace_back(barrier());
      unordered = {};
    }
    unordered = {unordered.reads | own.reads, unordered.writes | own.writes};
    const For *loop = sharedLoop(stmt);
    if (!loop) {
      append(kernel.body, when(own.writes.empty() ? valid : both(valid, less(thread, 1)), {stmt}));
      continue;
    }
    const Distribution distribution{shape.lanes, unroll, shape.threads, thread, team, valid};
    append(kernel.body,
           withNibblesJoined(distributeLoop(*loop, distribution, symbols, TargetKind::Cuda)));
  }
  for (const ArrayId share : llvm::make_second_range(shares))
    --symbols[share].size;
  return kernel;
}

ScheduledKernel finishReduction(const Nest &nest, Symbols &symbols) {
  const int64_t points = extentOf(nest.loops), parts = longestDistributableLoop(nest.body, false);
  // With fewer points than a warp, a thread for each would leave most lanes idle.
  if (points < warpSize && parts >= warpSize / 2 && suitsTeams(nest, symbols))
    return teamPerPoint(nest, {.threads = parts > 4 * warpSize ? 8 * warpSize : warpSize}, symbols);
  return threadPerPoint(nest, {.threads = {std::min<int64_t>(points, 128), 1, 1}, .unroll = 4},
                        symbols);
}

} // namespace lowtune::ir
