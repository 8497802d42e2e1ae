#include "core/ir/Index.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

namespace lowtune::ir {

using Wide = __int128;

static int64_t saturate(Wide value) {
  return static_cast<int64_t>(std::clamp<Wide>(value, -unbounded, unbounded));
}

/// Coefficients wrap as the machine's arithmetic does, so a sum is right modulo 2^64 regardless.
static int64_t wrap(Wide value) { return static_cast<int64_t>(value); }

static IntRange rangeOf(const Linear &form) {
  Wide lo = form.constant, hi = form.constant;
  bool openBelow = false, openAbove = false;
  for (const auto &[atom, coefficient] : form.terms) {
    auto [low, high] = atom->range;
    if (coefficient < 0)
      std::swap(low, high);
    const int64_t least = saturate(Wide{low} * coefficient);
    const int64_t most = saturate(Wide{high} * coefficient);
    openBelow |= std::abs(least) == unbounded;
    openAbove |= std::abs(most) == unbounded;
    lo += least;
    hi += most;
  }
  return {openBelow ? -unbounded : saturate(lo), openAbove ? unbounded : saturate(hi)};
}

Expr variable(VarId id, IntRange range) { return Expr(Node{.form = Var{id}, .range = range}); }

int64_t extentOf(llvm::ArrayRef<Expr> vars) {
  int64_t total = 1;
  for (const Expr &var : vars)
    total = saturate(Wide{total} * extentOf(var));
  return total;
}

IntRange rangeOfLoop(const Expr &begin, const Expr &end) {
  const int64_t last = end->range.hi >= unbounded ? unbounded : end->range.hi - 1;
  return {begin->range.lo, std::max(begin->range.lo, last)};
}

IdSet idsOf(llvm::ArrayRef<Expr> vars) {
  IdSet ids;
  for (const Expr &var : vars)
    ids |= var->vars;
  return ids;
}

std::optional<int64_t> asConstant(const Expr &index) {
  if (const auto *form = index.as<Sum>(); form && form->terms.empty())
    return form->constant;
  return std::nullopt;
}

Linear linear(const Expr &index) {
  if (const Linear *form = index.as<Sum>())
    return *form;
  return {.terms = {{index, 1}}};
}

static Linear flatten(const Linear &form) {
  Linear flat{.constant = form.constant};
  for (const auto &[atom, scale] : form.terms) {
    const Linear inner = linear(atom);
    flat.constant = wrap(flat.constant + Wide{inner.constant} * scale);
    for (const Term &term : inner.terms) {
      auto *same = llvm::find_if(flat.terms, [&](const Term &t) { return t.atom == term.atom; });
      if (same == flat.terms.end())
        same = &flat.terms.emplace_back(Term{term.atom, 0});
      same->coefficient = wrap(same->coefficient + Wide{term.coefficient} * scale);
    }
  }
  llvm::erase_if(flat.terms, [](const Term &term) { return term.coefficient == 0; });
  return flat;
}

/// Joins two neighbouring digits of one number: x % n + n * (x / n) is x, and
/// x % n + n * (x / n % m) is x % (n * m).
static bool joinDigits(Linear &form) {
  for (Term &low : form.terms) {
    if (!low.atom.is<Mod>())
      continue;
    const auto [whole, base] = *low.atom.as<Mod>();
    for (Term &high : form.terms) {
      if (high.coefficient != Wide{low.coefficient} * base || high.atom.is<Var>())
        continue;
      const Expr quotient = whole / base;
      const auto *digit = high.atom.as<Mod>();
      if (high.atom == quotient)
        low.atom = whole;
      else if (digit && high.atom == quotient % digit->divisor &&
               Wide{base} * digit->divisor < unbounded)
        low.atom = whole % (base * digit->divisor);
      else
        continue;
      high.coefficient = 0;
      return true;
    }
  }
  return false;
}

Expr sum(const Linear &form) {
  Linear flat = flatten(form);
  // Joining can expose another pair; the cap guards against a pair that splits up again.
  for (int round = 0; round < 8 && joinDigits(flat); ++round)
    flat = flatten(flat);
  if (flat.terms.size() == 1 && flat.terms[0].coefficient == 1 && flat.constant == 0)
    return flat.terms[0].atom;
  // Variables of outer loops come first, so that the leading terms can be hoisted.
  auto rank = [](const Term &term) {
    return std::pair(term.atom->vars.empty() ? -1 : *std::prev(term.atom->vars.end()), term.atom);
  };
  llvm::sort(flat.terms, [&](const Term &a, const Term &b) { return rank(a) < rank(b); });
  const IntRange range =
      flat.terms.empty() ? IntRange{flat.constant, flat.constant} : rangeOf(flat);
  return Expr(Node{.form = Sum{std::move(flat)}, .range = range});
}

Expr operator+(const Expr &a, const Expr &b) { return sum({.terms = {{a, 1}, {b, 1}}}); }
Expr operator-(const Expr &a, const Expr &b) { return sum({.terms = {{a, 1}, {b, -1}}}); }
Expr operator*(const Expr &a, int64_t factor) { return sum({.terms = {{a, factor}}}); }

Expr product(const Expr &a, const Expr &b) {
  return toIndex(binary(Opcode::MulI, fromIndex(a), fromIndex(b)));
}

namespace {
/// a = multiples * divisor + rest.
struct Split {
  Expr multiples, rest;
};

struct Division {
  Expr quotient, remainder;
};
} // namespace

static Split splitMultiples(const Expr &a, int64_t divisor) {
  const Linear form = linear(a);
  Linear multiples{.constant = llvm::divideFloorSigned(form.constant, divisor)};
  Linear rest{.constant = llvm::mod(form.constant, divisor)};
  for (const Term &term : form.terms) {
    if (term.coefficient % divisor == 0)
      multiples.terms.push_back({term.atom, term.coefficient / divisor});
    else
      rest.terms.push_back(term);
  }
  return {sum(multiples), sum(rest)};
}

static Division divide(const Expr &a, int64_t divisor) {
  const auto [multiples, rest] = splitMultiples(a, divisor);
  const IntRange range = rest->range;
  const int64_t lo = llvm::divideFloorSigned(range.lo, divisor);
  const int64_t hi = llvm::divideFloorSigned(range.hi, divisor);
  if (lo == hi && isBounded(range))
    return {multiples + lo, rest - lo * divisor};

  // A part that stays below a common factor of the divisor and the other terms cannot carry.
  for (const Term &term : linear(rest).terms) {
    const int64_t factor = std::gcd(term.coefficient, divisor);
    if (factor == 1)
      continue;
    const auto [high, low] = splitMultiples(rest, factor);
    if (!IntRange{0, factor - 1}.contains(low->range))
      continue;
    const Division inner = divide(high, divisor / factor);
    return {multiples + inner.quotient, inner.remainder * factor + low};
  }

  if (const auto *mod = rest.as<Mod>(); mod && mod->divisor % divisor == 0)
    return {multiples + mod->dividend / divisor % (mod->divisor / divisor),
            mod->dividend % divisor};
  const Expr remainder(Node{.form = Mod{rest, divisor}, .range = {0, divisor - 1}});
  if (const auto *div = rest.as<Div>(); div && Wide{div->divisor} * divisor < unbounded)
    return {multiples + div->dividend / (div->divisor * divisor), remainder};
  const IntRange bounds{range.lo <= -unbounded ? -unbounded : lo,
                        range.hi >= unbounded ? unbounded : hi};
  return {multiples + Expr(Node{.form = Div{rest, divisor}, .range = bounds}), remainder};
}

Expr operator/(const Expr &a, int64_t divisor) { return divide(a, divisor).quotient; }
Expr operator%(const Expr &a, int64_t divisor) { return divide(a, divisor).remainder; }

static bool atMost(const Expr &a, const Expr &b) {
  return (b - a)->range.lo >= 0 || (a.is<Min>() && llvm::is_contained(a.operands(), b)) ||
         (b.is<Max>() && llvm::is_contained(b.operands(), a));
}

Expr minimum(const Expr &a, const Expr &b) {
  if (atMost(a, b))
    return a;
  if (atMost(b, a))
    return b;
  return Expr(
      Node{.form = Min{std::min(a, b), std::max(a, b)},
           .range = {std::min(a->range.lo, b->range.lo), std::min(a->range.hi, b->range.hi)}});
}

Expr maximum(const Expr &a, const Expr &b) {
  if (atMost(a, b))
    return b;
  if (atMost(b, a))
    return a;
  return Expr(
      Node{.form = Max{std::min(a, b), std::max(a, b)},
           .range = {std::max(a->range.lo, b->range.lo), std::max(a->range.hi, b->range.hi)}});
}

Expr difference(const Expr &end, const Expr &begin) {
  if (const auto *min = end.as<Min>())
    return minimum(difference(min->a, begin), difference(min->b, begin));
  if (const auto *max = begin.as<Max>())
    return minimum(difference(end, max->a), difference(end, max->b));
  return end - begin;
}

Expr nonNegative(const Expr &index) {
  if (index->range.lo >= 0 || index->range.hi < 0)
    return boolean(index->range.lo >= 0);
  // x + min(a, b) >= 0 is two affine conditions, and so is x - max(a, b) >= 0.
  for (const auto &[atom, coefficient] : linear(index).terms) {
    if (coefficient > 0 ? !atom.is<Min>() : !atom.is<Max>())
      continue;
    const Operands sides = atom.operands();
    if (!isBounded(sides.front()->range) || !isBounded(sides.back()->range))
      continue;
    const Expr others = index - atom * coefficient;
    return both(nonNegative(others + sides.front() * coefficient),
                nonNegative(others + sides.back() * coefficient));
  }
  // Dividing by a common factor makes the conditions of neighbouring lanes equal where they are.
  int64_t factor = 0;
  for (const Term &term : linear(index).terms)
    factor = std::gcd(factor, term.coefficient);
  const Expr reduced = factor > 1 && isBounded(index->range) ? index / factor : index;
  return Expr(Node{.form = NonNeg{reduced}, .type = {Scalar::I1}});
}

llvm::SmallVector<Expr> conjuncts(const Expr &condition) {
  llvm::SmallVector<Expr> parts;
  walk(condition, [&](const Expr &part) {
    if (!part.is(Opcode::AndI) && asBoolean(part) != true)
      parts.push_back(part);
    return part.is(Opcode::AndI);
  });
  return parts;
}

Expr allOf(llvm::ArrayRef<Expr> conditions) {
  llvm::SmallVector<Expr> kept;
  auto slack = [](const Expr &a, const Expr &b) -> std::optional<int64_t> {
    if (const auto *x = a.as<NonNeg>(), *y = b.as<NonNeg>(); x && y)
      return asConstant(x->index - y->index);
    return a == b ? std::optional<int64_t>(0) : std::nullopt;
  };
  for (const Expr &condition : conditions) {
    for (const Expr &part : conjuncts(condition)) {
      auto *twin = llvm::find_if(kept, [&](const Expr &e) { return slack(e, part).has_value(); });
      if (twin == kept.end())
        kept.push_back(part);
      else if (slack(*twin, part) > 0)
        *twin = part;
    }
  }
  return std::accumulate(kept.begin(), kept.end(), boolean(true), both);
}

bool isMultipleOf(const Expr &index, int64_t factor) { return asConstant(index % factor) == 0; }

std::optional<int64_t> strideOf(const Expr &index, const Expr &var) {
  int64_t stride = 0;
  for (const auto &[atom, coefficient] : linear(index).terms) {
    if (atom == var)
      stride = coefficient;
    else if (atom->vars.contains(var->id()))
      return std::nullopt;
  }
  return stride;
}

Substitution unflatten(llvm::ArrayRef<Expr> vars, const Expr &flat) {
  Substitution values;
  int64_t below = 1;
  for (std::size_t d = vars.size(); d-- > 0;) {
    const Expr digit = d == 0 ? flat / below : flat / below % extentOf(vars[d]);
    values[vars[d]->id()] = digit + vars[d]->range.lo;
    below *= extentOf(vars[d]);
  }
  return values;
}

} // namespace lowtune::ir
