#include "core/analysis/Separable.h"

#include "core/analysis/Convolution.h"
#include "core/analysis/Liveness.h"

namespace lowtune::ir {

/// Whether its iterations are those of a nest's loop.
static bool isPlainLoop(const For *loop) {
  return loop && loop->kind == LoopKind::Parallel && loop->var->range.lo == 0 &&
         loop->staticExtent() == extentOf(loop->var);
}

static Nest withLoop(const Nest &nest, const For &loop) {
  Nest inner{.loops = nest.loops, .body = loop.body};
  inner.loops.push_back(loop.var);
  return inner;
}

/// The array that the loop fills, if it is a depthwise convolution that writes nothing else.
static std::optional<ArrayId> bufferOf(const Nest &nest, const For &loop, const Symbols &symbols) {
  const std::optional<Convolution> sum = Convolution::of(withLoop(nest, loop), symbols);
  const Store *last = sum ? loop.body.back().as<Store>() : nullptr;
  if (!last || !sum->isDepthwise() || last->index != loop.var || !symbols.isPrivate(last->array) ||
      symbols[last->array].size != extentOf(loop.var) || symbols[last->array].element == Scalar::I1)
    return std::nullopt;
  const Effects others = effectsOf(llvm::ArrayRef(loop.body).drop_back());
  if ((others.touched() | last->value->reads).contains(last->array) ||
      !llvm::all_of(others.writes, [&](ArrayId array) { return symbols.isPrivate(array); }))
    return std::nullopt;
  return last->array;
}

/// The second loop as a product of the buffer, with the pixels as its rows.
static std::optional<Contraction> productOf(const Nest &nest, const For &loop, ArrayId buffer,
                                            const Symbols &symbols) {
  // Each pixel has a buffer of its own, which the subscripts must show.
  Expr pixel = 0;
  for (const Expr &var : nest.loops)
    pixel = pixel + var;
  Nest inner = withLoop(nest, loop);
  inner.body = redirect(std::move(inner.body), [&](ArrayId array, const Expr &index) {
    return array == buffer ? std::optional(std::pair(array, index + pixel)) : std::nullopt;
  });
  std::optional<Contraction> product = Contraction::of(inner, symbols);
  if (!product || product->rows != nest.loops || product->depth.size() != 1 ||
      product->depth[0]->range.lo != 0 || extentOf(product->depth) != symbols[buffer].size)
    return std::nullopt;
  const Expr element = narrowed(product->left);
  const IdSet others = effectsOf(product->before).touched() | effectsOf(product->after).touched() |
                       product->right->reads;
  if (element != symbols.load(buffer, product->depth[0] + pixel) || others.contains(buffer) ||
      product->right->type.element == Scalar::I1)
    return std::nullopt;
  return product;
}

std::optional<Separable> Separable::of(const Nest &nest, Symbols &symbols) {
  if (nest.loops.empty() || nest.body.size() != 2)
    return std::nullopt;
  const For *first = nest.body[0].as<For>(), *second = nest.body[1].as<For>();
  if (!isPlainLoop(first) || !isPlainLoop(second))
    return std::nullopt;
  const std::optional<ArrayId> buffer = bufferOf(nest, *first, symbols);
  std::optional<Contraction> product =
      buffer ? productOf(nest, *second, *buffer, symbols) : std::nullopt;
  // Only the buffer may pass between the two, and nothing back.
  const Effects depthwise = effectsOf(first->body);
  if (!product || depthwise.reads.intersects(effectsOf(second->body).writes - depthwise.writes) ||
      (flowOf(second->body, symbols).exposed - IdSet{*buffer}).intersects(depthwise.writes))
    return std::nullopt;

  const llvm::ArrayRef<Expr> lines = llvm::ArrayRef(nest.loops).drop_back();
  const Expr line = symbols.addVariable({0, extentOf(lines) - 1});
  Rewriter flatten = substituting(unflatten(lines, line));
  product->batch = {line};
  product->rows = {nest.loops.back()};
  product->before = rewrite(std::move(product->before), flatten);
  product->after = rewrite(std::move(product->after), flatten);
  product->left = flatten(product->left);
  product->update = flatten(product->update);
  return Separable{first->var, rewrite(first->body, flatten), *buffer, std::move(*product)};
}

} // namespace lowtune::ir
