#include "core/analysis/Convolution.h"

#include "core/analysis/Reduction.h"
#include "core/analysis/Subscripts.h"

namespace lowtune::ir {

static std::vector<Load> loadsAlong(const Expr &value, const IdSet &loops) {
  std::vector<Load> loads;
  walk(value, [&](const Expr &expr) {
    const bool varies = expr->vars.intersects(loops);
    if (varies && expr.is<Load>())
      loads.push_back(*expr.as<Load>());
    return varies;
  });
  return loads;
}

/// The loops of the nest that the image has to itself.
static int pixelLoops(const Convolution &sum, const Nest &nest) {
  return static_cast<int>(llvm::count_if(nest.loops, [&](const Expr &var) {
    return sum.image.index->vars.contains(var->id()) &&
           !sum.weights.index->vars.contains(var->id());
  }));
}

std::optional<Convolution> Convolution::of(const Nest &nest, const Symbols &symbols) {
  auto isLoop = [](const Stmt &stmt) { return hasLoops(stmt); };
  if (llvm::count_if(nest.body, isLoop) != 1)
    return std::nullopt;
  Convolution found;
  found.position = llvm::find_if(nest.body, isLoop) - nest.body.begin();
  const Block *body = nullptr;
  for (const For *loop = nest.body[found.position].as<For>(); loop; loop = only<For>(*body)) {
    if (loop->staticExtent() != extentOf(loop->var) || loop->var->range.lo != 0)
      return std::nullopt;
    found.depth.push_back(loop->var);
    body = &loop->body;
  }
  const Store *update = body ? only<Store>(*body) : nullptr;
  if (!update || !accumulatorIn(*body, update->array, symbols))
    return std::nullopt;
  const std::vector<Load> factors = loadsAlong(update->value, idsOf(found.depth));
  if (factors.size() != 2 || !factors[0].index->reads.empty() || !factors[1].index->reads.empty())
    return std::nullopt;
  for (const bool needsWindow : {true, false}) {
    for (const int image : {0, 1}) {
      found.image = factors[image];
      found.weights = factors[1 - image];
      found.window = windowLoops(found.image.index, idsOf(found.depth));
      if (needsWindow ? !found.window.empty() : pixelLoops(found, nest) >= 2)
        return found;
    }
  }
  return std::nullopt;
}

} // namespace lowtune::ir
