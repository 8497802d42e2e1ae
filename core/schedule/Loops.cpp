#include "core/schedule/Loops.h"

#include "core/analysis/Dependence.h"
#include "core/ir/Floats.h"
#include "core/schedule/gpu/TeamReduction.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

Block unrollInnermost(Block block, int64_t factor, Symbols &symbols) {
  if (factor == 1)
    return block;
  Block result;
  for (Stmt &stmt : block) {
    const For *loop = stmt.as<For>();
    if (!loop || !loop->staticExtent() || hasLoops(loop->body)) {
      for (Block *inner : stmt.blocks())
        *inner = unrollInnermost(std::move(*inner), factor, symbols);
      result.push_back(std::move(stmt));
      continue;
    }
    auto copies = [&](const Expr &first, int64_t count) {
      Block body;
      for (int64_t i = 0; i < count; ++i)
        append(body, substitute(loop->body, {{loop->var->id(), loop->begin + first + i}}));
      return body;
    };
    const int64_t trips = *loop->staticExtent() / factor;
    append(result, repeat(symbols, 0, trips,
                          [&](const Expr &trip) { return copies(trip * factor, factor); }));
    append(result, copies(trips * factor, *loop->staticExtent() % factor));
  }
  return result;
}

/// Combines the groups, then halves of the vector until one lane is left.
static Expr total(const Accumulator &accumulator, Jam &jam, int64_t groups) {
  llvm::SmallVector<Expr> parts;
  for (int group = 0; group < groups; ++group)
    parts.push_back(jam.read(accumulator.array, group));
  for (std::size_t next = 0; next + 1 < parts.size(); next += 2)
    parts.push_back(accumulator.combine(parts[next], parts[next + 1]));
  return acrossLanes(parts.back(), std::bind_front(&Accumulator::combine, accumulator));
}

Block distributeLoop(const For &loop, const Distribution &distribution, Symbols &symbols,
                     TargetKind target) {
  const std::vector<Accumulator> accumulators = accumulatorsOf(loop, symbols);
  IdSet replicated = loop.locals | localsOf(loop.body);
  for (const Accumulator &accumulator : accumulators)
    replicated.insert(accumulator.array);
  Jam jam(symbols, target, distribution.lanes, replicated);

  const Expr length = loop.end - loop.begin;
  const int64_t step = distribution.lanes * distribution.threads;
  const int64_t groups =
      std::clamp<int64_t>(ceilDiv(length->range.hi, step), 1, distribution.groups);
  // The loop's own variable promises a range that the lanes past the end would break.
  const IntRange range = loop.var->range;
  const Expr any = symbols.addVariable({range.lo, std::min(unbounded, range.hi + step * groups)});
  const Block body = substitute(loop.body, {{loop.var->id(), any}});
  auto steps = [&](const Block &statements, const Expr &first, int64_t count) {
    std::vector<Group> points;
    points.reserve(count);
    for (int64_t i = 0; i < count; ++i)
      points.push_back(consecutive(
          any, loop.begin + (first + i) * step + distribution.thread * distribution.lanes,
          distribution.lanes));
    return points.empty() ? Block() : jam(statements, points);
  };

  const Expr trips = maximum(length / (step * groups), 0);
  Block code = repeat(symbols, 0, trips,
                      [&](const Expr &trip) { return steps(body, trip * groups, groups); });
  const Block guarded = when(less(any, loop.end), body);
  if (const std::optional<int64_t> left = asConstant(ceilDiv(length, step) - trips * groups))
    append(code, steps(guarded, trips * groups, std::max<int64_t>(*left, 0)));
  else
    append(code, repeat(symbols, trips * groups, ceilDiv(length, step),
                        [&](const Expr &next) { return steps(guarded, next, 1); }));

  Block result;
  for (const Accumulator &accumulator : accumulators)
    append(result, steps({Store{accumulator.array, 0, accumulator.identity}}, 0, groups));
  append(result, when(distribution.valid, std::move(code)));
  for (const Accumulator &accumulator : accumulators) {
    const ArrayId sum = accumulator.array;
    Expr terms = total(accumulator, jam, groups);
    if (target == TargetKind::Cuda) {
      const ArrayId ofTeam = symbols.addTemporary(symbols[sum].element, 1, Memory::Private);
      append(result, reduceTeam(accumulator, terms, ofTeam, distribution.team, distribution.thread,
                                symbols));
      terms = symbols.load(ofTeam);
    }
    append(result, when(distribution.valid,
                        {Store{sum, 0, accumulator.combine(symbols.load(sum), terms)}}));
  }
  return result;
}

Block vectorizeInnermost(Block block, int64_t lanes, int64_t groups, Symbols &symbols) {
  Block result;
  for (Stmt &stmt : block) {
    const For *loop = stmt.as<For>();
    if (loop && loop->kind != LoopKind::Sequential && !hasLoops(loop->body)) {
      append(result, distributeLoop(*loop, {lanes, groups}, symbols, TargetKind::Cpu));
      continue;
    }
    for (Block *nested : stmt.blocks())
      *nested = vectorizeInnermost(std::move(*nested), lanes, groups, symbols);
    result.push_back(std::move(stmt));
  }
  return result;
}

std::optional<std::size_t> splittableLoop(const Nest &nest, const Symbols &symbols) {
  const llvm::ArrayRef<Stmt> body = nest.body;
  const std::size_t at =
      llvm::find_if(body, [](const Stmt &stmt) { return hasLoops(stmt); }) - body.begin();
  const For *loop = at < body.size() ? body[at].as<For>() : nullptr;
  if (!loop || loop->kind != LoopKind::Reduction || hasLoops(body.drop_front(at + 1)) ||
      !IntRange{0, int64_t{1} << 40}.contains(loop->var->range))
    return std::nullopt;
  // The loop moves ahead of what stands before it, into a kernel with privates of its own.
  IdSet own = localsOf(body[at]);
  for (const Accumulator &accumulator : accumulatorsOf(*loop, symbols))
    own.insert(accumulator.array);
  const Effects effects = effectsOf(body[at]);
  if (!(privatesOf(body[at], symbols) - own).empty() ||
      effectsOf(body.take_front(at)).conflictsWith({effects.reads - own, effects.writes - own}))
    return std::nullopt;
  return at;
}

std::pair<Nest, Nest> splitReduction(const Nest &nest, int64_t parts, int64_t granule,
                                     Symbols &symbols) {
  const std::size_t at = *splittableLoop(nest, symbols);
  For loop = *nest.body[at].as<For>();
  const std::vector<Accumulator> accumulators = accumulatorsOf(loop, symbols);
  const int64_t length = roundUp(ceilDiv(extentOf(loop.var), parts), granule);
  parts = ceilDiv(extentOf(loop.var), length);

  const Expr part = symbols.addVariable({0, parts - 1});
  const Expr base = part * length + loop.var->range.lo;
  loop.begin = maximum(loop.begin - base, 0);
  loop.end = minimum(loop.end - base, length);
  const Expr whole = std::exchange(loop.var, symbols.addLoopVariable(loop.begin, loop.end));
  loop.body = substitute(std::move(loop.body), {{whole->id(), base + loop.var}});

  Nest first{.loops = {part}};
  llvm::append_range(first.loops, nest.loops);
  Expr point = 0;
  for (const Expr &var : first.loops)
    point = point * extentOf(var) + var;
  For gather{.var = part, .begin = 0, .end = parts, .kind = LoopKind::Reduction};
  Block results;
  for (const Accumulator &accumulator : accumulators) {
    const ArrayId sum = accumulator.array;
    const ArrayId partials =
        symbols.addTemporary(symbols[sum].element, extentOf(first.loops), Memory::Global);
    first.body.emplace_back(Store{sum, 0, accumulator.identity});
    results.emplace_back(Store{partials, point, symbols.load(sum)});
    gather.body.emplace_back(
        Store{sum, 0, accumulator.combine(symbols.load(sum), symbols.load(partials, point))});
  }
  first.body.emplace_back(std::move(loop));
  append(first.body, std::move(results));
  Nest second = nest;
  second.body[at] = std::move(gather);
  return {std::move(first), std::move(second)};
}

std::pair<Expr, Block> peelGuard(const Block &body) {
  const If *guard = only<If>(body);
  if (!guard || !guard->otherwise.empty())
    return {boolean(true), body};
  llvm::SmallVector<Expr> affine, rest;
  for (const Expr &part : conjuncts(guard->condition)) {
    bool isSimple = part.is<NonNeg>() && !mayTrap(part);
    walk(part, [&](const Expr &e) { return isSimple &= !e.is<ToIndex>() || e->vars.empty(); });
    (isSimple ? affine : rest).push_back(part);
  }
  if (!rest.empty())
    return {allOf(affine), when(allOf(rest), guard->then)};
  auto [inner, core] = peelGuard(guard->then);
  affine.push_back(inner);
  return {allOf(affine), std::move(core)};
}

} // namespace lowtune::ir
