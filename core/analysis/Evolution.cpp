#include "core/analysis/Evolution.h"

#include "core/analysis/Access.h"

namespace lowtune::ir {

bool isIntegerScalar(const Array &array) {
  return array.size == 1 && !isFloat(array.element) && array.element != Scalar::I1;
}

Evolution::Evolution(const Block &body, const Symbols &symbols)
    : symbols(symbols), written(effectsOf(body).writes) {
  for (const Stmt &stmt : body) {
    if (stmt.as<Store>())
      for (const Access &access : accessesOf(stmt))
        if (access.unconditional && !isInvariant(access.index))
          if (const Expr index = evaluate(access.index, last))
            subscripts.push_back({access.array, index});
    run(stmt, last);
  }
}

Expr Evolution::valueIn(const State &state, ArrayId scalar) const {
  if (!isIntegerScalar(symbols[scalar]))
    return {};
  const auto found = state.find(scalar);
  return found == state.end() ? symbols.load(scalar) : found->second;
}

Expr Evolution::valueAtEnd(ArrayId scalar) const { return valueIn(last, scalar); }

Expr Evolution::evaluate(const Expr &expr, const State &state) {
  if (llvm::any_of(expr->reads & written, [&](ArrayId array) { return !valueIn(state, array); }))
    return {};
  Rewriter recall([&](const Expr &part, Rewriter &) {
    if (isInvariant(part))
      return part;
    const auto *load = part.as<Load>();
    return load && written.contains(load->array) ? valueIn(state, load->array) : Expr();
  });
  const Expr value = recall(expr);
  return bulk.isUnwieldy(value) ? Expr() : value;
}

void Evolution::run(const Stmt &stmt, State &state) {
  if (const auto *store = stmt.as<Store>()) {
    if (isIntegerScalar(symbols[store->array]))
      state[store->array] = evaluate(store->value, state);
  } else if (const auto *branch = stmt.as<If>()) {
    runBranches(*branch, state);
  } else {
    for (const ArrayId array : effectsOf(stmt).writes)
      state[array] = {};
  }
}

/// Only what both branches agree on stays known.
void Evolution::runBranches(const If &branch, State &state) {
  State other = state;
  for (const Stmt &stmt : branch.then)
    run(stmt, state);
  for (const Stmt &stmt : branch.otherwise)
    run(stmt, other);
  for (const ArrayId array : effectsOf(branch.then).writes | effectsOf(branch.otherwise).writes)
    if (valueIn(state, array) != valueIn(other, array))
      state[array] = {};
}

std::optional<Polynomial> Evolution::offsetFrom(ArrayId scalar, const Expr &value) const {
  if (!value || !value->reads.contains(scalar))
    return std::nullopt;
  const Polynomial offset = Polynomial::expand(toIndex(value), bitWidth(symbols[scalar].element),
                                               [&](const Expr &atom) {
                                                 return !isInvariant(atom) || !atom->vars.empty();
                                               }) -
                            Polynomial(toIndex(symbols.load(scalar)));
  return isInvariant(offset.index()) ? std::optional(offset) : std::nullopt;
}

std::optional<IntRange> Evolution::rangeInBounds(ArrayId scalar) const {
  const Expr start = toIndex(symbols.load(scalar));
  for (const auto &[array, index] : subscripts)
    for (const auto &[atom, stride] : linear(index).terms)
      if (const IntRange rest = (index - atom * stride)->range;
          atom == start && stride > 0 && isBounded(rest))
        return IntRange{llvm::divideCeilSigned(-rest.hi, stride),
                        llvm::divideFloorSigned(symbols[array].size - 1 - rest.lo, stride)};
  return std::nullopt;
}

} // namespace lowtune::ir
