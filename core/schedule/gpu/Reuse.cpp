#include "core/schedule/gpu/Reuse.h"

#include "core/analysis/Access.h"
#include "core/analysis/Recurrence.h"
#include "core/schedule/Loops.h"
#include "core/schedule/gpu/Quantized.h"

namespace lowtune::ir {

bool sharesLoads(const Nest &nest, const Expr &var, const Symbols &symbols) {
  const std::optional<std::size_t> at = splittableLoop(nest, symbols);
  if (!at)
    return false;
  const For &loop = *nest.body[*at].as<For>();
  return loop.staticExtent() && recurrencesOf(loop, symbols).empty() &&
         (!hasLoops(loop.body) || readsQuantized(loop.body)) &&
         llvm::any_of(accessesOf(loop.body), [&](const Access &access) {
           return !symbols.isPrivate(access.array) && access.index->vars.contains(loop.var->id()) &&
                  !access.index->vars.contains(var->id());
         });
}

Nest jamLoop(Nest nest, const Expr &var, int64_t factor, Symbols &symbols) {
  const Expr outer = symbols.addVariable({0, extentOf(var) / factor - 1});
  std::vector<Group> points;
  points.reserve(factor);
  for (int64_t i = 0; i < factor; ++i)
    points.push_back(consecutive(var, outer * factor + i, 1));
  nest.body = Jam(symbols, TargetKind::Cuda, 1, privatesOf(nest.body, symbols))(nest.body, points);
  *llvm::find(nest.loops, var) = outer;
  return nest;
}

} // namespace lowtune::ir
