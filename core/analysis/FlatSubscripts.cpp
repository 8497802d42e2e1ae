#include "core/analysis/FlatSubscripts.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Facts.h"
#include "core/analysis/Polynomial.h"

namespace lowtune::ir {
namespace {

/// The variables of the later access have ids that are greater by this.
constexpr VarId primed = 1 << 26;

/// Of twice the index, in which the halves of a triangle are whole.
Polynomial doubled(const Expr &index) {
  return Polynomial::expand(index * 2, 64, [](const Expr &atom) { return !atom->vars.empty(); });
}

struct Split {
  Polynomial rows, length, rest;
};

/// By the length `atom`, as in i*n + j.
Split splitByLength(const Polynomial &difference, const Expr &atom) {
  const auto [quotient, rest] = difference.dividedBy(atom);
  const auto [content, rows] = quotient.withoutContent();
  return {rows, Polynomial(atom) * content, rest};
}

/// By the rows var' - var, as in a triangle.
Split splitByRows(const Polynomial &difference, const Expr &var) {
  const Expr later = variable(var->id() + primed, var->range), gap = variable(-1, var->range);
  const auto [length, rest] = difference.substitute(later, Polynomial(var + gap)).dividedBy(gap);
  const Polynomial rows(later - var);
  return {rows, length.substitute(gap, rows), rest};
}

std::vector<Split> splitsOf(const Polynomial &difference) {
  std::vector<Split> splits;
  const auto product = llvm::find_if(difference.terms(), [&](const auto &term) {
    return std::ssize(term.first) == difference.degree();
  });
  for (const Expr &factor : product->first) {
    splits.push_back(splitByLength(difference, factor));
    if (!factor.is<Var>())
      continue;
    const Split split = splitByRows(difference, variable(factor->id() % primed, factor->range));
    splits.push_back(split);
    splits.push_back({split.rows * -1, split.length * -1, split.rest});
  }
  return splits;
}

/// Whether the sum cannot be 0 unless the rows are.
bool keepsRowsApart(const Split &split, const Facts &facts) {
  if (split.length.degree() > 1 || split.rest.degree() > 1)
    return false;
  const Expr length = split.length.index(), rest = split.rest.index();
  return llvm::all_of(std::array{1, -1}, [&](int sign) {
    Facts apart = facts;
    if (split.rows.degree() <= 1)
      apart.push_back(split.rows.index() * sign - 1);
    return implies(apart, length) && implies(apart, length + rest * sign - 1);
  });
}

Facts withZero(Facts facts, const Polynomial &linear) {
  facts.push_back(linear.index());
  facts.push_back(linear.index() * -1);
  return facts;
}

bool mayVanish(const Polynomial &difference, const Facts &facts) {
  if (difference.degree() <= 1)
    return mayAllHold(withZero(facts, difference));
  for (const Split &split : splitsOf(difference))
    if (keepsRowsApart(split, facts))
      return mayVanish(split.rows, withZero(facts, split.rest));
  return true;
}

} // namespace

bool hasProduct(const Expr &index) {
  bool multiplies = false;
  walk(index, [&](const Expr &part) {
    multiplies |= part.is(Opcode::MulI);
    return !part.is<Load>() && !part->vars.empty();
  });
  return multiplies && doubled(index).degree() > 1;
}

bool isStridedFromOffset(const Expr &index) {
  return !index->reads.empty() && llvm::all_of(linear(index).terms, [](const Term &term) {
    return term.atom->vars.empty() || (term.atom.is<Var>() && std::abs(term.coefficient) > 1);
  });
}

bool areRowsApart(const Access &earlier, const Access &later, const Expr &var,
                  const IdSet &written) {
  if ((earlier.index->reads | later.index->reads).intersects(written) ||
      !hasProduct(earlier.index) || !llvm::is_contained(earlier.loops, var) ||
      !llvm::is_contained(later.loops, var))
    return false;
  Substitution primes;
  for (const Expr &loop : later.loops)
    primes[loop->id()] = variable(loop->id() + primed, loop->range);
  Facts facts = earlier.facts;
  for (const Expr &fact : later.facts)
    facts.push_back(substitute(fact, primes));
  std::erase_if(facts, [&](const Expr &fact) { return fact->reads.intersects(written); });
  facts.push_back(primes.at(var->id()) - var - 1);
  return !mayVanish(doubled(substitute(later.index, primes)) - doubled(earlier.index), facts);
}

} // namespace lowtune::ir
