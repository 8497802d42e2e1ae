#include "core/schedule/gpu/ThreadSums.h"

namespace lowtune::ir {
namespace {

/// One point's chain.
struct Chain {
  ArrayId sum;
  Expr begin, end;
  Expr runs;
  Expr next; ///< The sum after one step.
};

Block maskedStep(llvm::ArrayRef<Chain> chains, llvm::function_ref<Expr(const Chain &)> has,
                 Symbols &symbols) {
  std::map<Expr, Expr> needs;
  for (const Chain &chain : chains) {
    walk(chain.next, [&](const Expr &part) {
      if (part.is<Load>() && !isLoadOf(part, chain.sum)) {
        Expr &need = needs.try_emplace(part, boolean(false)).first->second;
        need = either(need, has(chain));
      }
      return !part.is<Load>();
    });
  }
  Block code;
  std::map<Expr, Expr> held;
  for (const auto &[operand, need] : needs) {
    const ArrayId copy = symbols.addTemporary(operand->type.element, 1, Memory::Private);
    code.emplace_back(Store{copy, 0, cond(need, operand, zero(operand->type))});
    held[operand] = symbols.load(copy);
  }
  Rewriter fromCopies(
      [&](const Expr &part, Rewriter &) { return held.contains(part) ? held.at(part) : Expr(); });
  for (const Chain &chain : chains)
    code.emplace_back(
        Store{chain.sum, 0, select(has(chain), fromCopies(chain.next), symbols.load(chain.sum))});
  return code;
}

/// The least and the greatest of one of the chains' bounds.
std::pair<Expr, Expr> extremesOf(llvm::ArrayRef<Chain> chains, Expr Chain::*bound) {
  llvm::SmallVector<Expr> seen{chains.front().*bound};
  std::pair extremes(seen[0], seen[0]);
  for (const Chain &chain : chains)
    if (!llvm::is_contained(seen, chain.*bound))
      extremes = {minimum(extremes.first, seen.emplace_back(chain.*bound)),
                  maximum(extremes.second, chain.*bound)};
  return extremes;
}

Block writeSteps(llvm::ArrayRef<Chain> chains, const For &depth, Symbols &symbols) {
  Block plain;
  Expr allRun = boolean(true), someRun = boolean(false);
  for (const Chain &chain : chains) {
    plain.emplace_back(Store{chain.sum, 0, chain.next});
    allRun = both(allRun, chain.runs);
    someRun = either(someRun, chain.runs);
  }
  const Block ofSome = maskedStep(chains, std::mem_fn(&Chain::runs), symbols);
  auto hasStep = [&](const Chain &chain) {
    return both(chain.runs, both(nonNegative(depth.var - chain.begin), less(depth.var, chain.end)));
  };
  const Block masked = maskedStep(chains, hasStep, symbols);
  // A point that does not exist may have any bounds.
  const IntRange range = depth.var->range;
  auto steps = [&](const Expr &begin, const Expr &end, const Block &body) {
    return begin == end ? Block()
                        : Block{For{.var = depth.var,
                                    .begin = maximum(begin, range.lo),
                                    .end = minimum(end, range.hi + 1),
                                    .body = body}};
  };
  const auto [firstBegin, lastBegin] = extremesOf(chains, &Chain::begin);
  const auto [firstEnd, lastEnd] = extremesOf(chains, &Chain::end);
  const Expr rest = firstEnd == lastEnd ? lastEnd : maximum(firstEnd, lastBegin);
  Block code = steps(firstBegin, lastBegin, masked);
  append(code, when(allRun, steps(lastBegin, rest, plain), steps(lastBegin, rest, ofSome)));
  append(code, steps(rest, lastEnd, masked));
  return when(someRun, std::move(code));
}

} // namespace

bool sharesOperands(const Store &store, const For &row, const For &column) {
  bool shares = false, isPlain = !mayTrap(store.value);
  walk(store.value, [&](const Expr &part) {
    isPlain &= !part.is<Cond>();
    shares |= part.is<Load>() &&
              part->vars.contains(row.var->id()) != part->vars.contains(column.var->id());
    return true;
  });
  return shares && isPlain;
}

Block writeSums(const Store &store, const For &depth, llvm::ArrayRef<SumPoint> points,
                Symbols &symbols) {
  const Expr element = symbols.load(store.array, store.index);
  std::vector<Chain> chains;
  Block code, results;
  for (const SumPoint &point : points) {
    const ArrayId sum = symbols.addTemporary(element->type.element, 1, Memory::Private);
    const Block step = replace({Store{sum, 0, store.value}}, element, symbols.load(sum));
    Rewriter at = substituting(point.at);
    const Expr runs = both(point.exists, at(less(depth.begin, depth.end)));
    chains.push_back({sum, at(depth.begin), at(depth.end), runs, at(only<Store>(step)->value)});
    code.emplace_back(Store{sum, 0, cond(runs, at(element), zero(element->type))});
    append(results, when(runs, {Store{store.array, at(store.index), symbols.load(sum)}}));
  }
  append(code, writeSteps(chains, depth, symbols));
  append(code, std::move(results));
  return code;
}

} // namespace lowtune::ir
