#include "core/polyhedral/References.h"

#include "core/analysis/Access.h"

#include <set>

namespace lowtune::polyhedral {
namespace {

using namespace ir;

/// An access on its way to a Reference.
struct Use {
  int statement = 0;
  Reference reference;
  IterationSpace space;
  isl::set domain;
  Expr rest; ///< What is not yet in the subscripts; empty if it is not affine.
};

struct Digit {
  Expr quotient;
  isl::pw_aff remainder;
};

/// `rest` as `base` times an affine quotient plus an affine remainder, if there are such.
std::optional<Digit> digitOf(const Use &use, int64_t base) {
  Linear quotient = linear(use.rest);
  quotient.constant = 0;
  for (Term &term : quotient.terms)
    term.coefficient = llvm::divideFloorSigned(term.coefficient + base / 2 - 1, base);
  const isl::pw_aff remainder = use.space.functionOf(use.rest - sum(quotient) * base);
  const IntRange range = rangeOver(use.domain, remainder);
  const int64_t carry = llvm::divideFloorSigned(range.lo, base);
  if (range.hi >= (carry + 1) * base)
    return std::nullopt;
  return Digit{sum(quotient) + carry, remainder.add_constant(-carry * base)};
}

/// Takes the lowest digit off all the subscripts of an array, if some stride serves as its base.
bool takeDigit(llvm::ArrayRef<Use *> uses) {
  constexpr int64_t shortestRow = 3;
  std::set<int64_t> bases;
  for (const Use *use : uses)
    for (const Term &term : linear(use->rest).terms)
      if (std::abs(term.coefficient) >= shortestRow)
        bases.insert(std::abs(term.coefficient));
  for (const int64_t base : bases) {
    std::vector<Digit> digits;
    const bool fitsAll = llvm::all_of(uses, [&](const Use *use) {
      const std::optional<Digit> digit = digitOf(*use, base);
      llvm::append_range(digits, digit ? llvm::ArrayRef(*digit) : llvm::ArrayRef<Digit>());
      return digit.has_value();
    });
    if (!fitsAll)
      continue;
    for (auto [use, digit] : llvm::zip_equal(uses, digits)) {
      use->rest = digit.quotient;
      use->reference.subscripts.push_back(digit.remainder);
    }
    return true;
  }
  return false;
}

void delinearize(llvm::ArrayRef<Use *> uses) {
  const auto affine = llvm::to_vector(
      llvm::make_filter_range(uses, [](const Use *use) { return static_cast<bool>(use->rest); }));
  int rank = 1;
  while (takeDigit(affine))
    ++rank;
  for (Use *use : uses) {
    Reference &reference = use->reference;
    reference.elements = isl::map::from_domain(use->domain);
    if (!use->rest) {
      reference.elements = reference.elements.add_dims(isl::dim::out, rank);
      continue;
    }
    reference.subscripts.push_back(use->space.functionOf(use->rest));
    for (const isl::pw_aff &subscript : reference.subscripts)
      reference.elements = reference.elements.flat_range_product(subscript.as_map());
  }
}

} // namespace

std::vector<std::vector<Reference>> referencesOf(Scop &scop, const IdSet &written) {
  std::vector<Use> uses;
  for (const auto [number, statement] : llvm::enumerate(scop.statements)) {
    const IterationSpace space(scop.context.get(), statement.loops, written, scop.symbols,
                               scop.parameters);
    const Store *store = only<Store>(statement.body);
    for (const Access &access : accessesOf(statement.body)) {
      if (!written.contains(access.array) || scop.symbols.isPrivate(access.array))
        continue;
      const bool isAffine = !space.functionOf(access.index).is_null();
      const isl::set domain = statement.domain.intersect(space.pointsWhere(access.facts))
                                  .intersect_params(contextOf(scop.context.get(), scop.parameters));
      const bool isOfResult =
          isAffine && store && store->array == access.array && store->index == access.index;
      if (!domain.is_empty())
        uses.push_back({static_cast<int>(number),
                        {access.array, access.isWrite, isOfResult, {}, {}},
                        space,
                        domain,
                        isAffine ? access.index : Expr()});
    }
  }
  std::map<ArrayId, std::vector<Use *>> byArray;
  for (Use &use : uses)
    byArray[use.reference.array].push_back(&use);
  for (const auto &entry : byArray)
    delinearize(entry.second);
  std::vector<std::vector<Reference>> references(scop.statements.size());
  for (Use &use : uses)
    references[use.statement].push_back(std::move(use.reference));
  return references;
}

} // namespace lowtune::polyhedral
