#include "core/polyhedral/Box.h"

#include "core/analysis/Access.h"

namespace lowtune::polyhedral {

using namespace ir;

int gapsAlong(const For &loop, const Box &box, bool hasChain) {
  const Store *store = only<Store>(box.body);
  int gaps = 0;
  for (const Access &access : accessesOf(box.body)) {
    const bool isKept =
        hasChain && store && access.array == store->array && access.index == store->index;
    if (std::abs(strideOf(access.index, loop.var).value_or(2)) > 1)
      gaps += isKept ? 1 : access.isWrite ? scatterWeight : scatterWeight / 2;
  }
  return gaps;
}

Block promoted(For depth, const Store &store, Symbols &symbols) {
  const Expr element = symbols.load(store.array, store.index);
  const ArrayId sum = symbols.addTemporary(element->type.element, 1, Memory::Private);
  depth.body = replace({Store{sum, 0, store.value}}, element, symbols.load(sum));
  const Expr runs = less(depth.begin, depth.end);
  return when(runs, {Store{sum, 0, element}, std::move(depth),
                     Store{store.array, store.index, symbols.load(sum)}});
}

Expr extremeOf(const Expr &index, const Span &span, bool greatest) {
  if (!index->vars.contains(span.var->id()))
    return index;
  if (index == span.var)
    return greatest ? span.last : span.first;
  if (const auto *form = index.as<Sum>()) {
    Linear bound = *form;
    for (Term &term : bound.terms)
      term.atom = extremeOf(term.atom, span, greatest == (term.coefficient > 0));
    return sum(bound);
  }
  // Bounds have only quotients, minima and maxima besides, which rise with their operands.
  Operands operands = index.operands();
  for (Expr &operand : operands)
    operand = extremeOf(operand, span, greatest);
  return rebuild(index, operands);
}

} // namespace lowtune::polyhedral
