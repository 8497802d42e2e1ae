#include "core/partition/Counters.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Evolution.h"
#include "core/analysis/Facts.h"

namespace lowtune::ir {
namespace {

/// A counter moves by first + growth * t in iteration t.
struct Step {
  Polynomial first, growth;

  Expr after(const Expr &iterations) const {
    const Polynomial linearPart = first * Polynomial(iterations);
    if (growth.terms().empty())
      return linearPart.index();
    const Expr pairs = (product(iterations, iterations) - iterations) / 2;
    return (linearPart + growth * Polynomial(pairs)).index();
  }
};

class Closer {
public:
  /// New scalars join `locals`, unless that is null.
  Closer(For &loop, const Facts &facts, IdSet *locals, Symbols &symbols)
      : loop(loop), facts(facts), locals(locals), symbols(symbols) {}

  /// Gives the loop with what stands before and after it.
  Block close() {
    IdSet open;
    for (const ArrayId array : effectsOf(loop.body).writes - loop.locals - localsOf(loop.body))
      if (isIntegerScalar(symbols[array]) && symbols[array].role == BufferRole::Temporary)
        open.insert(array);
    // One counter may be the step of another.
    for (std::size_t known = 0;
         !open.empty() && std::exchange(known, open.size()) != open.size();) {
      const Evolution iteration(loop.body, symbols);
      for (const ArrayId scalar : IdSet(open))
        if (closeCounter(scalar, iteration) || closeLastValue(scalar, iteration))
          open -= {scalar};
    }
    before.emplace_back(std::move(loop));
    append(before, std::move(after));
    return std::move(before);
  }

private:
  /// It is also evaluated after a loop that never ran.
  bool isSafe(const Expr &expr) const {
    return !mayTrap(expr) &&
           llvm::all_of(expr->reads, [&](ArrayId array) { return symbols[array].size == 1; });
  }

  std::optional<Step> stepOf(ArrayId scalar, const Evolution &iteration) const {
    const std::optional<Polynomial> step = iteration.stepOf(scalar);
    if (!step || !isSafe(step->index()) ||
        !llvm::all_of(step->terms(), [](const auto &term) { return llvm::isInt<32>(term.second); }))
      return std::nullopt;
    const auto [growth, rest] = step->dividedBy(loop.var);
    if ((growth.index()->vars | rest.index()->vars).contains(loop.var->id()))
      return std::nullopt;
    // The square of the trip count must fit in an index.
    if (!growth.terms().empty() && (loop.end - loop.begin)->range.hi > int64_t{1} << 31)
      return std::nullopt;
    return Step{step->substitute(loop.var, Polynomial(loop.begin)), growth};
  }

  Expr startOf(ArrayId scalar) {
    const ArrayId copy =
        symbols.addTemporary(symbols[scalar].element, 1, locals ? Memory::Private : Memory::Global,
                             symbols[scalar].name);
    if (locals)
      locals->insert(copy);
    before.emplace_back(Store{copy, 0, symbols.load(scalar)});
    return symbols.load(copy);
  }

  bool closeCounter(ArrayId scalar, const Evolution &iteration) {
    const std::optional<Step> step = stepOf(scalar, iteration);
    if (!step)
      return false;
    const Expr start = toIndex(startOf(scalar));
    auto set = [&](const Expr &iterations) {
      return Store{scalar, 0, truncated(start + step->after(iterations), symbols[scalar].element)};
    };
    loop.body.insert(loop.body.begin(), set(loop.var - loop.begin));
    after.emplace_back(set(maximumUnder(facts, loop.end, loop.begin) - loop.begin));
    return true;
  }

  /// A scalar that every iteration leaves at a function of the loop's variable.
  bool closeLastValue(ArrayId scalar, const Evolution &iteration) {
    const Expr value = iteration.valueAtEnd(scalar);
    if (!value || !iteration.isInvariant(value) || !isSafe(value))
      return false;
    const Expr last = substitute(value, {{loop.var->id(), loop.end - 1}});
    const bool alwaysRuns = implies(facts, loop.end - loop.begin - 1);
    after.emplace_back(Store{
        scalar, 0, alwaysRuns ? last : select(less(loop.begin, loop.end), last, startOf(scalar))});
    return true;
  }

  For &loop;
  const Facts &facts;
  IdSet *locals;
  Symbols &symbols;
  Block before, after;
};

Block closeIn(Block block, const Facts &facts, IdSet *locals, Symbols &symbols) {
  Block result;
  for (Stmt &stmt : block) {
    if (auto *loop = stmt.as<For>()) {
      loop->body = closeIn(std::move(loop->body), within(facts, *loop), &loop->locals, symbols);
      append(result, Closer(*loop, facts, locals, symbols).close());
      continue;
    }
    for (Block *inner : stmt.blocks())
      *inner = closeIn(std::move(*inner), facts, locals, symbols);
    result.push_back(std::move(stmt));
  }
  return result;
}

} // namespace

Block closeCounters(Block block, Symbols &symbols) {
  return closeIn(std::move(block), {}, nullptr, symbols);
}

} // namespace lowtune::ir
