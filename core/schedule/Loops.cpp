#include "core/schedule/Loops.h"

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
