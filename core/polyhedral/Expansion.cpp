#include "core/polyhedral/Expansion.h"

#include "core/analysis/Access.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/Speculation.h"
#include "core/polyhedral/Affine.h"
#include "core/schedule/Jam.h"

namespace lowtune::polyhedral {
namespace {

using namespace ir;

constexpr double mostBytes = 256 << 20;

Block redirectElement(Block block, const Address &element, ArrayId scalar) {
  return redirect(std::move(block), [&](ArrayId array, const Expr &index) {
    return array == element.array && index == element.index
               ? std::optional(std::pair(scalar, Expr(0)))
               : std::nullopt;
  });
}

class Expander {
public:
  Expander(Symbols &symbols, Precision precision, isl::ctx context, IdSet written)
      : symbols(symbols), precision(precision), context(context), written(std::move(written)) {}

  /// `body` is that of the innermost of `loops`, and has these locals.
  void expandScope(Block &body, const IdSet &locals);

  double bytes = 0;

private:
  void expandBelow(Block &block);
  void addPartialResults(For &loop);
  bool mayTouch(const Access &access, const Expr &element) const;
  bool moveHome(Block &body, ArrayId scalar) const;
  void expand(Block &body, ArrayId array);

  Symbols &symbols;
  Precision precision;
  isl::ctx context;
  IdSet written;
  std::vector<Expr> loops, facts; ///< Of the loops and conditions around the block at hand.
};

bool Expander::mayTouch(const Access &access, const Expr &element) const {
  Parameters parameters;
  const IterationSpace space(context,
                             llvm::to_vector(llvm::concat<const Expr>(loops, access.loops)),
                             written, symbols, parameters);
  std::vector<Expr> all{access.index - element, element - access.index};
  llvm::append_range(all, llvm::concat<const Expr>(facts, access.facts));
  return access.index->reads.intersects(written) || !space.pointsWhere(all).is_empty();
}

bool Expander::moveHome(Block &body, ArrayId scalar) const {
  auto uses = [&](const Stmt &stmt) { return effectsOf(stmt).touched().contains(scalar); };
  const auto first = llvm::find_if(body, uses);
  const auto end = llvm::find_if(llvm::reverse(body), uses).base();
  if (If *guard = end - first == 1 ? first->as<If>() : nullptr)
    return guard->otherwise.empty() && !guard->condition->reads.contains(scalar) &&
           moveHome(guard->then, scalar);
  const Store *last = first < end ? std::prev(end)->as<Store>() : nullptr;
  if (!last || !first->as<Store>() || symbols.isPrivate(last->array) ||
      symbols[last->array].element != symbols[scalar].element ||
      last->index->reads.intersects(written))
    return false;
  const std::pair home(last->array, last->index);
  const llvm::ArrayRef<Stmt> between(&*first + 1, &*std::prev(end));
  // The last store's own write is the one access that may meet the element.
  std::vector<Access> accesses = accessesOf(llvm::ArrayRef(between.begin(), between.size() + 1));
  accesses.pop_back();
  if (first->as<Store>()->array != scalar || llvm::any_of(accesses, [&](const Access &access) {
        return access.array == home.first && mayTouch(access, home.second);
      }))
    return false;
  body = redirect(std::move(body), [&](ArrayId array, const Expr &) {
    return array == scalar ? std::optional(home) : std::nullopt;
  });
  return true;
}

void Expander::expand(Block &body, ArrayId array) {
  Array copies = symbols[array];
  bytes += static_cast<double>(copies.bytes()) * static_cast<double>(extentOf(loops));
  if (bytes > mostBytes)
    return;
  Expr base = 0;
  for (const Expr &var : loops)
    base = base * extentOf(var) + var - var->range.lo;
  base = base * copies.size;
  copies.size *= extentOf(loops);
  copies.memory = Memory::Global;
  const ArrayId expanded = symbols.add(std::move(copies));
  written.insert(expanded);
  body = redirect(std::move(body), [&](ArrayId id, const Expr &index) {
    return id == array ? std::optional(std::pair(expanded, base + index)) : std::nullopt;
  });
}

void Expander::addPartialResults(For &loop) {
  const IdSet writes = effectsOf(loop.body).writes,
              shared = writes - localsOf(loop.body) - loop.locals;
  const std::vector<Access> accesses = accessesOf(loop.body);
  for (const ArrayId array : shared.size() > 1 ? shared : IdSet()) {
    const Address element{array, std::ranges::find(accesses, array, &Access::array)->index};
    const bool isFixed = llvm::all_of(accesses, [&](const Access &access) {
      return access.array != array ||
             (access.index == element.index && !access.loops.empty() &&
              access.index->reads.empty() && (access.index->vars - idsOf(loops)).empty());
    });
    const std::optional<Accumulator> accumulator =
        isFixed && isHarmless(symbols.load(array, element.index), symbols)
            ? accumulatorOf(loop.body, element, symbols, precision)
            : std::nullopt;
    if (!accumulator)
      continue;
    const ArrayId partial = symbols.addTemporary(symbols[array].element, 1, Memory::Private);
    loop.locals.insert(partial);
    loop.body = redirectElement(std::move(loop.body), element, partial);
    loop.body.insert(loop.body.begin(), Store{partial, 0, accumulator->identity});
    loop.body.emplace_back(
        Store{array, element.index,
              accumulator->combine(symbols.load(array, element.index), symbols.load(partial))});
  }
}

void Expander::expandBelow(Block &block) {
  for (Stmt &stmt : block) {
    auto *loop = stmt.as<For>();
    if (!loop) {
      for (Block *inner : stmt.blocks())
        expandBelow(*inner);
    } else if (hasLoops(loop->body)) {
      addPartialResults(*loop);
      loops.push_back(loop->var);
      facts.insert(facts.end(), {loop->var - loop->begin, loop->end - loop->var - 1});
      expandScope(loop->body, std::exchange(loop->locals, {}));
      loops.pop_back();
      facts.resize(facts.size() - 2);
    }
  }
}

void Expander::expandScope(Block &body, const IdSet &locals) {
  for (const ArrayId array : locals)
    if (symbols[array].size != 1 || !moveHome(body, array))
      expand(body, array);
  expandBelow(body);
}

/// An integer `a < b ? a : b` as a minimum, which is known to commute.
Expr asExtreme(const Expr &expr, Rewriter &self) {
  const Op *choice = expr.as(Opcode::Select);
  const Op *test = choice ? choice->args[0].as(Opcode::CmpI) : nullptr;
  if (!test || static_cast<IntPredicate>(test->predicate) < IntPredicate::Slt ||
      !std::ranges::is_permutation(test->args, llvm::ArrayRef(choice->args).drop_front()))
    return {};
  using enum IntPredicate;
  const auto predicate = static_cast<IntPredicate>(test->predicate);
  const bool isMinimum =
      llvm::is_contained({Slt, Sle, Ult, Ule}, predicate) == (test->args[0] == choice->args[1]);
  const Opcode op = predicate >= Ult ? (isMinimum ? Opcode::MinUI : Opcode::MaxUI)
                                     : (isMinimum ? Opcode::MinSI : Opcode::MaxSI);
  return binary(op, self(test->args[0]), self(test->args[1]));
}

/// Removes stores of an element to itself, which a scalar's move into that element leaves.
void removeIdleStores(Block &block, const Symbols &symbols) {
  llvm::erase_if(block, [&](const Stmt &stmt) {
    const auto *store = stmt.as<Store>();
    return store && store->value == symbols.load(store->array, store->index);
  });
  for (Stmt &stmt : block)
    for (Block *inner : stmt.blocks())
      removeIdleStores(*inner, symbols);
}

} // namespace

std::optional<Accumulator> accumulatorOf(const Block &block, const Address &element,
                                         Symbols symbols, Precision precision) {
  const ArrayId sum = symbols.addTemporary(symbols[element.array].element, 1, Memory::Private);
  std::optional<Accumulator> accumulator =
      accumulatorIn(redirectElement(block, element, sum), sum, symbols);
  return accumulator && accumulator->rounds() && precision == Precision::Strict ? std::nullopt
                                                                                : accumulator;
}

std::optional<Block> expandPrivates(const Nest &nest, Symbols &symbols, Precision precision,
                                    isl::ctx context) {
  IdSet locals = privatesOf(nest.body, symbols) - localsOf(nest.body);
  Rewriter extremes(asExtreme);
  Block block = rewrite(nest.body, extremes);
  for (const Expr &var : llvm::reverse(nest.loops))
    block = {For{.var = var,
                 .begin = 0,
                 .end = extentOf(var),
                 .body = std::move(block),
                 .locals = std::exchange(locals, {})}};
  Expander expander(symbols, precision, context, effectsOf(block).writes);
  expander.expandScope(block, locals);
  if (expander.bytes > mostBytes)
    return std::nullopt;
  removeIdleStores(block, symbols);
  return block;
}

} // namespace lowtune::polyhedral
