#include "core/partition/Promotion.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Reduction.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {
namespace {

using Facts = std::vector<Expr>;

/// More scalars than this do not stay in registers.
constexpr std::size_t mostScalars = 32;

struct Element {
  ArrayId array = 0;
  Expr index;

  bool operator==(const Element &) const = default;
  bool is(const Access &access) const { return access.array == array && access.index == index; }
};

/// What holds in `inner`, a block of `stmt`.
Facts factsIn(const Stmt &stmt, const Block *inner, Facts facts) {
  if (const auto *loop = stmt.as<For>())
    facts.insert(facts.end(), {loop->var - loop->begin, loop->end - loop->var - 1});
  if (const auto *branch = stmt.as<If>())
    for (const Expr &part :
         conjuncts(inner == &branch->then ? branch->condition : negation(branch->condition)))
      if (const auto *test = part.as<NonNeg>())
        facts.push_back(test->index);
  return facts;
}

/// Whether no access of the loop reaches the element under another subscript.
bool standsApart(const Element &element, const For &loop, const Dependences &dependences,
                 const Facts &facts) {
  // A write in every iteration comes before or after any access that it can meet.
  const Access everywhere{element.array, element.index, true, {loop.var}, facts};
  return extentOf(loop.var) > 1 && llvm::none_of(dependences.accesses(), [&](const Access &other) {
           return !element.is(other) && (dependences.meet(everywhere, other, loop.var) ||
                                         dependences.meet(other, everywhere, loop.var));
         });
}

/// The elements that are the same in every iteration, and are updated or written under a condition.
std::vector<Element> invariantElements(const Stmt &stmt, const Symbols &symbols) {
  const IdSet written = effectsOf(stmt).writes, locals = localsOf(stmt);
  const std::vector<Access> accesses = accessesOf(stmt);
  std::vector<Element> elements;
  for (const Access &write : accesses) {
    const Element element{write.array, write.index};
    if (!write.isWrite || isScalar(write.array, symbols) || locals.contains(write.array) ||
        write.index->vars.intersects(idsOf(write.loops)) ||
        write.index->reads.intersects(written) || llvm::is_contained(elements, element))
      continue;
    auto readsIt = [&](const Access &access) { return !access.isWrite && element.is(access); };
    if (!write.unconditional || llvm::any_of(accesses, readsIt))
      elements.push_back(element);
  }
  return elements.size() <= mostScalars ? elements : std::vector<Element>();
}

/// A scalar that stands for `value` at the start of each iteration of `loop`.
struct Carried {
  For loop;
  ArrayId scalar = 0;
  Expr value;
};

ArrayId addScalar(const Expr &like, ArrayId namesake, Symbols &symbols) {
  return symbols.addTemporary(like->type.element, 1, Memory::Private, symbols[namesake].name);
}

std::vector<Store *> storesTo(ArrayId array, Block &block) {
  std::vector<Store *> stores;
  for (Stmt &stmt : block) {
    if (auto *store = stmt.as<Store>(); store && store->array == array)
      stores.push_back(store);
    for (Block *inner : stmt.blocks())
      llvm::append_range(stores, storesTo(array, *inner));
  }
  return stores;
}

/// for i { y[i] = y[i - 1] + x[i] }  =>  for i { s = s + x[i]; y[i] = s }
std::optional<Carried> carryLastStore(For loop, ArrayId array, Symbols &symbols) {
  const auto at = llvm::find_if(loop.body, [&](const Stmt &stmt) {
    return stmt.as<Store>() && stmt.as<Store>()->array == array;
  });
  if (at == loop.body.end() || storesTo(array, loop.body).size() > 1)
    return std::nullopt;
  const Store store = *at->as<Store>();
  const Element previous{array, substitute(store.index, {{loop.var->id(), loop.var - 1}})};
  Block early(loop.body.begin(), at + 1);
  if (!store.index->reads.empty() || previous.index == store.index ||
      llvm::none_of(accessesOf(early), [&](const Access &access) {
        return access.unconditional && previous.is(access);
      }))
    return std::nullopt;
  const Expr value = symbols.load(array, previous.index);
  const ArrayId scalar = addScalar(value, array, symbols);
  early.back() = Store{scalar, 0, store.value};
  early = replace(std::move(early), value, symbols.load(scalar));
  at->as<Store>()->value = symbols.load(scalar);
  early.insert(early.end(), at, loop.body.end());
  loop.body = std::move(early);
  return Carried{std::move(loop), scalar, value};
}

/// The largest value that depends on nothing that changes but a position in a subscript.
Expr lookedUpBy(ArrayId position, const For &loop) {
  const IdSet others = effectsOf(loop.body).writes - IdSet{position};
  Expr found;
  walkExprs(loop.body, [&](const Expr &expr) {
    if (!found && !expr->isIndex() && expr->type.element != Scalar::I1 && expr->reads.size() > 1 &&
        expr->reads.contains(position) && !expr->reads.intersects(others) && !mayTrap(expr) &&
        !expr->vars.contains(loop.var->id()))
      found = expr;
  });
  return found;
}

/// Whether a value has the position in a subscript, and each iteration loads all that it needs.
bool isAlwaysLookedUp(const Expr &value, ArrayId position, const For &loop) {
  const std::vector<Access> needed = accessesOf(Stmt(Store{position, 0, value})),
                            made = accessesOf(loop.body);
  return llvm::any_of(needed,
                      [&](const Access &load) { return load.index->reads.contains(position); }) &&
         llvm::all_of(needed, [&](const Access &load) {
           return load.array == position || llvm::any_of(made, [&](const Access &access) {
                    return access.unconditional && Element{load.array, load.index}.is(access);
                  });
         });
}

/// for i { if (x[i] > x[k]) k = i }  =>  for i { if (x[i] > m) { k = i; m = x[i] } }
std::optional<Carried> carryLookUp(For loop, ArrayId position, Symbols &symbols) {
  const Expr value = hasLoops(loop.body) ? Expr() : lookedUpBy(position, loop);
  if (!value || storesTo(position, loop.body).size() > 1 ||
      !isAlwaysLookedUp(value, position, loop))
    return std::nullopt;
  const ArrayId scalar = addScalar(value, position, symbols),
                next = addScalar(value, position, symbols);
  Rewriter valueAt([&](const Expr &expr, Rewriter &self) {
    const Operands args = expr.operands();
    if (expr.is<Cond>() || expr.is(Opcode::Select))
      return cond(args[0], self(args[1]), self(args[2]));
    return isLoadOf(expr, position) ? symbols.load(scalar)
                                    : Rewriter([&](const Expr &part, Rewriter &) {
                                        return isLoadOf(part, position) ? expr : Expr();
                                      })(value);
  });
  auto follow = [&](auto &self, Block &block) -> void {
    for (auto stmt = block.begin(); stmt != block.end(); ++stmt) {
      for (Block *inner : stmt->blocks())
        self(self, *inner);
      if (const auto *store = stmt->as<Store>(); store && store->array == position) {
        stmt = block.insert(stmt, Store{next, 0, valueAt(store->value)});
        block.insert(stmt + 2, Store{scalar, 0, symbols.load(next)});
        return;
      }
    }
  };
  loop.body = replace(std::move(loop.body), value, symbols.load(scalar));
  follow(follow, loop.body);
  loop.locals.insert(next);
  return Carried{std::move(loop), scalar, value};
}

/// Values that a loop yields are set at once, so one may wait in a local for the others.
///
///   t = max(p, s + x[i]); s = s + x[i]; p = t    =>    p = max(p, s + x[i]); s = s + x[i]
std::optional<For> withoutWaiting(For loop, const Symbols &symbols) {
  const std::size_t size = loop.body.size();
  for (std::size_t at = size; at-- > 0;) {
    const auto *copy = loop.body[at].as<Store>();
    const auto *source = copy ? copy->value.as<Load>() : nullptr;
    if (!source || !loop.locals.contains(source->array) || !isScalar(source->array, symbols) ||
        !isScalar(copy->array, symbols))
      continue;
    const llvm::ArrayRef<Stmt> body = loop.body;
    const ArrayId local = source->array, target = copy->array;
    std::size_t first = 0;
    while (!effectsOf(body[first]).touched().contains(local))
      ++first;
    auto *store = loop.body[first].as<Store>();
    if (first == at || !store || store->array != local ||
        effectsOf(body.slice(first + 1, at - first - 1)).touched().intersects({local, target}) ||
        effectsOf(body.drop_front(at + 1)).touched().contains(local))
      continue;
    store->array = target;
    loop.locals -= {local};
    loop.body.erase(loop.body.begin() + static_cast<std::ptrdiff_t>(at));
  }
  return loop.body.size() < size ? std::optional(std::move(loop)) : std::nullopt;
}

class Promoter {
public:
  Promoter(Symbols &symbols, Precision precision, bool speculates)
      : symbols(symbols), precision(precision), speculates(speculates) {}

  /// Gives the new scalars that are not yet the locals of a loop.
  IdSet promote(Block &block, const Facts &facts) {
    IdSet scalars;
    Block result;
    for (Stmt &stmt : block) {
      Surroundings around = stmt.as<For>() ? promoteIn(stmt, facts) : Surroundings();
      scalars |= effectsOf(around.before).writes;
      for (Block *inner : stmt.blocks())
        (stmt.as<For>() ? stmt.as<For>()->locals : scalars) |=
            promote(*inner, factsIn(stmt, inner, facts));
      around.before.push_back(std::move(stmt));
      append(around.before, std::move(around.after));
      append(result, when(around.condition, std::move(around.before)));
    }
    block = std::move(result);
    return scalars;
  }

  bool hasSpeculated = false;

private:
  struct Surroundings {
    Block before, after;
    Expr condition = boolean(true);
  };

  Surroundings promoteIn(Stmt &stmt, const Facts &facts) {
    Surroundings around;
    For &loop = *stmt.as<For>();
    for (const Element &element : invariantElements(stmt, symbols)) {
      const bool isWritten = llvm::any_of(accessesOf(loop.body), [&](const Access &access) {
        return access.isWrite && access.unconditional && element.is(access);
      });
      const bool isInside =
          speculates && element.index->reads.empty() && !mayTrap(element.index) &&
          IntRange{0, symbols[element.array].size - 1}.contains(element.index->range);
      if (!(isWritten || isInside) || !standsApart(element, loop, Dependences(stmt), facts))
        continue;
      if (!isInside)
        around.condition = less(loop.begin, loop.end);
      hasSpeculated |= isInside;
      const ArrayId scalar = symbols.addTemporary(symbols[element.array].element, 1,
                                                  Memory::Private, symbols[element.array].name);
      loop.body = redirect(std::move(loop.body), [&](ArrayId array, const Expr &index) {
        return Element{array, index} == element ? std::optional(std::pair(scalar, Expr(0)))
                                                : std::nullopt;
      });
      around.before.emplace_back(Store{scalar, 0, symbols.load(element.array, element.index)});
      around.after.emplace_back(Store{element.array, element.index, symbols.load(scalar)});
    }
    if (std::optional<For> direct = withoutWaiting(loop, symbols))
      adoptIfReduction(stmt, std::move(*direct), symbols);
    carryIfReduction(stmt, around);
    return around;
  }

  bool adoptIfReduction(Stmt &stmt, For candidate, const Symbols &known) const {
    Block changed{std::move(candidate)};
    classifyLoops(changed, known, precision);
    const bool isReduction = only<For>(changed)->kind == LoopKind::Reduction;
    if (isReduction)
      stmt = std::move(changed.front());
    return isReduction;
  }

  /// Passes a value from each iteration to the next in a scalar, where that makes a reduction.
  void carryIfReduction(Stmt &stmt, Surroundings &around) {
    const Effects effects = effectsOf(stmt);
    for (ArrayId array : (effects.reads & effects.writes) - localsOf(stmt)) {
      if (isScalar(array, symbols) && isFloat(symbols[array].element))
        continue;
      Symbols more = symbols;
      const std::optional<Carried> carried = isScalar(array, symbols)
                                                 ? carryLookUp(*stmt.as<For>(), array, more)
                                                 : carryLastStore(*stmt.as<For>(), array, more);
      if (!carried || !adoptIfReduction(stmt, carried->loop, more))
        continue;
      const For &loop = carried->loop;
      symbols = std::move(more);
      around.before.emplace_back(
          Store{carried->scalar, 0, substitute(carried->value, {{loop.var->id(), loop.begin}})});
      around.condition = less(loop.begin, loop.end);
      return;
    }
  }

  Symbols &symbols;
  Precision precision;
  /// Whether an element may be read and written back where the loop would have left it alone.
  bool speculates;
};

} // namespace

void exposeReductions(Block &block, Symbols &symbols, Precision precision,
                      const std::vector<Expr> &facts) {
  Promoter(symbols, precision, /*speculates=*/false).promote(block, facts);
  classifyLoops(block, symbols, precision);
}

void exposeReductions(Nest &nest, Symbols &symbols, Precision precision) {
  Nest bold = nest;
  Symbols more = symbols;
  Promoter promoter(more, precision, /*speculates=*/true);
  promoter.promote(bold.body, {});
  if (promoter.hasSpeculated && isParallel(bold, more)) {
    nest = std::move(bold);
    symbols = std::move(more);
  }
  exposeReductions(nest.body, symbols, precision);
}

} // namespace lowtune::ir
