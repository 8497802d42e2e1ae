#include "core/partition/FlatLoops.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Evolution.h"
#include "core/analysis/Facts.h"
#include "core/analysis/FlatSubscripts.h"
#include "core/partition/Nests.h"

namespace lowtune::ir {
namespace {

constexpr int64_t half = int64_t{1} << 31;
using Loops = std::vector<const For *>;

/// The exact value of an index with arithmetic on variables and scalars that may wrap at 32 bits.
std::optional<Polynomial> unwrapped(ArrayId array, const Expr &index, const Symbols &symbols) {
  auto varies = [](const Expr &atom) { return !atom->vars.empty(); };
  if (symbols[array].size > half / 2 ||
      llvm::none_of(linear(index).terms,
                    [](const Term &term) { return term.atom.is<ToIndex>(); }) ||
      llvm::any_of(index->reads, [&](ArrayId read) { return symbols[read].size != 1; }))
    return std::nullopt;
  Polynomial exact = Polynomial::expand(index, 32, varies);
  if (exact.terms() == Polynomial::expand(index, 64, varies).terms() ||
      isStridedFromOffset(exact.index()))
    return std::nullopt;
  return exact;
}

/// Whether a term starts near 0, and takes steps that cannot hide a wrap. A run-time factor must be
/// the end of a loop of its own, so that a large one means as many iterations.
bool isTame(const Polynomial::Monomial &factors, int64_t coefficient, Loops loops) {
  int variables = 0;
  for (const Expr &factor : factors) {
    if (factor.is<Var>()) {
      ++variables;
      continue;
    }
    const auto own = llvm::find_if(loops, [&](const For *loop) {
      return factor->vars.empty() && (factor->reads - loop->end->reads).empty();
    });
    if (own == loops.end())
      return false;
    loops.erase(own);
  }
  const int64_t most = std::ssize(factors) > variables ? 16 : 1 << 24;
  return variables <= 1 && std::abs(coefficient) <= most;
}

/// For an access that runs in every iteration of these loops.
bool isWitness(const Polynomial &exact, const Loops &loops) {
  IdSet vars = exact.index()->vars;
  for (const For *loop : llvm::reverse(loops)) {
    // A loop in between must not be empty for some rows and not for others, as data says.
    const bool looksUp = llvm::any_of(std::array{loop->begin, loop->end}, [](const Expr &bound) {
      return !bound->reads.empty() && llvm::any_of(linear(bound).terms, [](const Term &term) {
        return term.atom.is<ToIndex>() && !term.atom->vars.empty();
      });
    });
    const bool startsNearZero = loop->begin->reads.empty() && std::abs(loop->var->range.lo) <= 16;
    if (!vars.empty() && (looksUp || (vars.contains(loop->var->id()) && !startsNearZero)))
      return false;
    vars -= loop->var->vars;
  }
  return vars.empty() && llvm::all_of(exact.terms(), [&](const auto &term) {
           return isTame(term.first, term.second, loops);
         });
}

/// The end of a loop along a row, such as n - 1 in 32 bits. Had it wrapped, the loop would be
/// longer than its array.
Expr withoutUnderflow(const Expr &end) {
  const Linear form = linear(end);
  if (form.terms.size() != 1 || form.terms[0].coefficient != 1 || !llvm::isInt<16>(form.constant))
    return end;
  const Expr exact =
      Polynomial::expand(form.terms[0].atom, 32, [](const Expr &) { return true; }).index();
  const Linear parts = linear(exact);
  const bool subtracts = parts.terms.size() == 1 && parts.terms[0].coefficient == 1 &&
                         parts.constant < 0 && llvm::isInt<16>(parts.constant) &&
                         rangeOf(Scalar::I32).contains(parts.terms[0].atom->range);
  return subtracts && form.terms[0].atom->range == rangeOf(Scalar::I32) ? exact + form.constant
                                                                        : end;
}

class Widener {
public:
  explicit Widener(Symbols &symbols) : symbols(symbols) {}

  /// Every iteration of `loops` runs the block, and no scalar in a subscript is among `written`.
  void widen(Block &block, const Loops &loops, std::vector<Polynomial> witnesses,
             const IdSet &written) {
    for (const Stmt &stmt : block)
      if (stmt.as<Store>() && !loops.empty())
        findWitnesses(stmt, loops, written, witnesses);
    for (Stmt &stmt : block) {
      auto *loop = stmt.as<For>();
      const auto *branch = stmt.as<If>();
      Loops inner = loops;
      if (loop)
        inner.push_back(loop);
      else if (!branch || !branch->condition->vars.empty() ||
               branch->condition->reads.intersects(written))
        inner.clear();
      for (Block *body : stmt.blocks())
        widen(*body, inner, witnesses,
              loop && loops.empty() ? effectsOf(stmt).writes | written : written);
      if (stmt.as<Store>())
        widenAccesses(stmt, witnesses, written);
      if (loop && isOpen(*loop))
        limit(*loop);
    }
  }

private:
  void findWitnesses(const Stmt &stmt, const Loops &loops, const IdSet &written,
                     std::vector<Polynomial> &witnesses) const {
    for (const Access &access : accessesOf(stmt))
      if (access.unconditional && !access.index->reads.intersects(written))
        if (const auto exact = unwrapped(access.array, access.index, symbols);
            exact && isWitness(*exact, loops))
          witnesses.push_back(*exact);
  }

  Expr widened(const Polynomial &exact, const std::vector<Polynomial> &witnesses) const {
    // A witness lies in [0, 2^30).
    if (llvm::any_of(witnesses, [&](const Polynomial &witness) {
          return IntRange{-half - half / 4, half + half / 4}.contains(
              (exact - witness).index()->range);
        }))
      return exact.index();
    Linear affine = linear(exact.index());
    llvm::erase_if(affine.terms, [](const Term &term) { return !term.atom.is<Var>(); });
    const Expr peeled = sum(affine);
    if (affine.terms.empty() || !IntRange{-half / 4, half + half / 4}.contains(peeled->range))
      return {};
    return toIndex(truncated(exact.index() - peeled, Scalar::I32)) + peeled;
  }

  void widenAccesses(Stmt &stmt, const std::vector<Polynomial> &witnesses, const IdSet &written) {
    const std::vector<Access> accesses = accessesOf(stmt);
    if (llvm::none_of(accesses,
                      [&](const Access &a) { return unwrapped(a.array, a.index, symbols); }))
      return;
    stmt = redirect({stmt}, [&](ArrayId array, const Expr &index) {
             const auto exact =
                 index->reads.intersects(written) ? std::nullopt : unwrapped(array, index, symbols);
             const Expr wide = exact ? widened(*exact, witnesses) : Expr();
             return wide ? std::optional(std::pair(array, wide)) : std::nullopt;
           }).front();
  }

  /// The lift has done this for the subscripts that were affine then.
  void limit(For &loop) {
    Expr end = loop.end;
    for (const Access &access : accessesOf(loop.body)) {
      const int64_t stride = strideOf(access.index, loop.var).value_or(0);
      const IntRange rest = (access.index - loop.var * stride)->range;
      if (!access.unconditional || stride <= 0 || symbols[access.array].size > half / 2)
        continue;
      if (asConstant(loop.begin) == 0 && access.index->reads.intersects(end->reads))
        end = withoutUnderflow(end);
      if (isBounded(rest) && access.index->reads.empty())
        end = minimum(
            end, llvm::divideFloorSigned(symbols[access.array].size - 1 - rest.lo, stride) + 1);
    }
    if (end == loop.end)
      return;
    loop.end = end;
    const Expr wide =
        std::exchange(loop.var, variable(loop.var->id(), rangeOfLoop(loop.begin, end)));
    loop.body = replace(std::move(loop.body), wide, loop.var);
  }

  Symbols &symbols;
};

/// The same iterations under a new loop of fixed extent.
Stmt dealt(For rows, Symbols &symbols) {
  constexpr int64_t points = 64;
  const Expr point = symbols.addVariable({0, points - 1});
  const Expr first = rows.begin + point, old = rows.var;
  rows.begin = 0;
  rows.end = ceilDiv(rows.end - first, points);
  rows.var = symbols.addLoopVariable(rows.begin, rows.end);
  rows.body = substitute(std::move(rows.body), {{old->id(), first + rows.var * points}});
  return For{.var = point,
             .begin = 0,
             .end = points,
             .body = {rows},
             .kind = LoopKind::Parallel,
             .location = rows.location};
}

} // namespace

void widenSubscripts(Block &block, Symbols &symbols) { Widener(symbols).widen(block, {}, {}, {}); }

static bool isWorthDealing(const Stmt &stmt) {
  const For &loop = *stmt.as<For>();
  return !hasUsefulBox(loop) && hasLoops(loop.body) &&
         llvm::any_of(accessesOf(stmt), [](const Access &a) { return hasProduct(a.index); });
}

bool dealRows(Block &block, Symbols &symbols) {
  Block result;
  bool hasDealt = false;
  for (Stmt &stmt : block) {
    const auto *loop = stmt.as<For>();
    bool isDealt = false;
    if (!loop || loop->kind != LoopKind::Parallel) {
      for (Block *inner : stmt.blocks())
        isDealt |= dealRows(*inner, symbols);
    } else if (isWorthDealing(stmt)) {
      Stmt points = dealt(*loop, symbols);
      isDealt = carriedArrays(points).empty();
      if (isDealt)
        stmt = std::move(points);
    }
    hasDealt |= isDealt;
    // As after distribution, a branch with a parallel loop has no else.
    if (auto *branch = stmt.as<If>(); branch && isDealt) {
      append(result, when(branch->condition, std::move(branch->then)));
      append(result, when(negation(branch->condition), std::move(branch->otherwise)));
    } else {
      result.push_back(std::move(stmt));
    }
  }
  block = std::move(result);
  return hasDealt;
}

} // namespace lowtune::ir
