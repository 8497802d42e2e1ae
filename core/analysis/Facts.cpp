#include "core/analysis/Facts.h"

#include "core/analysis/Dependence.h"

#include <array>

namespace lowtune::ir {

using enum IntPredicate;

Expr toUnsignedIndex(const Expr &value) {
  if (value->type.element == Scalar::I64)
    return toIndex(value);
  if (const std::optional<int64_t> known = asConstant(toIndex(value)))
    return *known & llvm::maxIntN(8 * byteSize(value->type.element) + 1);
  return toIndex(apply(Opcode::ExtUI, {Scalar::I64}, {value}));
}

IntPredicate inverted(IntPredicate predicate) {
  return std::array{Ne, Eq, Sge, Sgt, Sle, Slt, Uge, Ugt, Ule, Ult}[static_cast<int>(predicate)];
}

IntPredicate swapped(IntPredicate predicate) {
  return std::array{Eq, Ne, Sgt, Sge, Slt, Sle, Ugt, Uge, Ult, Ule}[static_cast<int>(predicate)];
}

bool isOpen(const For &loop) {
  // A step divides the box of a type; an array's size shows as a minimum or a maximum.
  const int64_t most = loop.end.is<Min>() || loop.begin.is<Max>() ? 1 << 30 : 1 << 20;
  return !loop.staticExtent() && extentOf(loop.var) > most;
}

Facts within(Facts facts, const For &loop) {
  facts.push_back(loop.var - loop.begin);
  facts.push_back(loop.end - loop.var - 1);
  return facts;
}

static Expr factOf(IntPredicate predicate, const Expr &a, const Expr &b) {
  if (llvm::is_contained({Sgt, Sge, Ugt, Uge}, predicate))
    return factOf(swapped(predicate), b, a);
  if (predicate == Slt || predicate == Sle)
    return toIndex(b) - toIndex(a) - (predicate == Slt ? 1 : 0);
  if (a->type.element == Scalar::I64)
    return {};
  if (predicate == Ult || predicate == Ule)
    return toUnsignedIndex(b) - toUnsignedIndex(a) - (predicate == Ult ? 1 : 0);
  return {};
}

Facts under(Facts facts, const Expr &condition) {
  for (const Expr &part : conjuncts(condition)) {
    if (const auto *test = part.as<NonNeg>())
      facts.push_back(test->index);
    const Op *flip = part.as(Opcode::XOrI);
    const bool isNegated = flip && asBoolean(flip->args[1]) == true;
    const Op *compare = (isNegated ? flip->args[0] : part).as(Opcode::CmpI);
    if (!compare || compare->args[0]->type.element == Scalar::I1)
      continue;
    const auto predicate = static_cast<IntPredicate>(compare->predicate);
    if (const Expr fact =
            factOf(isNegated ? inverted(predicate) : predicate, compare->args[0], compare->args[1]))
      facts.push_back(fact);
  }
  return facts;
}

bool implies(Facts facts, const Expr &index) {
  if (index->range.lo >= 0 || index->range.hi < 0 || facts.empty())
    return index->range.lo >= 0;
  facts.push_back(-1 - index);
  return !mayAllHold(facts);
}

Expr maximumUnder(const Facts &facts, const Expr &a, const Expr &b) {
  return implies(facts, a - b) ? a : maximum(a, b);
}

} // namespace lowtune::ir
