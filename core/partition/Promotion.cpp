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
    const bool isScalar = symbols.isPrivate(write.array) && symbols[write.array].size == 1;
    if (!write.isWrite || isScalar || locals.contains(write.array) ||
        write.index->vars.intersects(idsOf(write.loops)) ||
        write.index->reads.intersects(written) || llvm::is_contained(elements, element))
      continue;
    auto readsIt = [&](const Access &access) { return !access.isWrite && element.is(access); };
    if (!write.unconditional || llvm::any_of(accesses, readsIt))
      elements.push_back(element);
  }
  return elements.size() <= mostScalars ? elements : std::vector<Element>();
}

class Promoter {
public:
  Promoter(Symbols &symbols, bool speculates) : symbols(symbols), speculates(speculates) {}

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
    return around;
  }

  Symbols &symbols;
  /// Whether an element may be read and written back where the loop would have left it alone.
  bool speculates;
};

} // namespace

void exposeReductions(Block &block, Symbols &symbols, Precision precision,
                      const std::vector<Expr> &facts) {
  Promoter(symbols, /*speculates=*/false).promote(block, facts);
  classifyLoops(block, symbols, precision);
}

void exposeReductions(Nest &nest, Symbols &symbols, Precision precision) {
  Nest bold = nest;
  Symbols more = symbols;
  Promoter promoter(more, /*speculates=*/true);
  promoter.promote(bold.body, {});
  if (promoter.hasSpeculated && isParallel(bold, more)) {
    nest = std::move(bold);
    symbols = std::move(more);
  }
  exposeReductions(nest.body, symbols, precision);
}

} // namespace lowtune::ir
