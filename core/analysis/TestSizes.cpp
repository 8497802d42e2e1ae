#include "core/analysis/TestSizes.h"

#include "core/analysis/Evolution.h"
#include "core/analysis/Facts.h"
#include "core/analysis/FlatSubscripts.h"

namespace lowtune::ir {

static bool leansOnBounds(const Access &access) {
  auto countsDown = [](const Term &term) { return term.atom.is<Var>() && term.coefficient < 0; };
  return !access.index->reads.empty() &&
         (llvm::any_of(linear(access.index).terms, countsDown) || hasProduct(access.index));
}

/// Whether no subscript passes the end of its array. One that stays opaque cannot be judged.
static bool fits(int64_t size, const IdSet &sizes, llvm::ArrayRef<Access> accesses,
                 const Function &task) {
  Rewriter assume([&](const Expr &expr, Rewriter &) {
    const auto *load = expr.as<Load>();
    return load && sizes.contains(load->array) ? constant(expr->type.element, size) : Expr();
  });
  // The task does not know the bounds of its host loops. One that is open most likely ends at a
  // size.
  Facts ofHost;
  for (const Counter &counter : task.counters)
    if (extentOf(counter.var) > (1 << 20))
      ofHost.insert(ofHost.end(), {counter.var, size - 1 - counter.var});
  return llvm::all_of(accesses, [&](const Access &access) {
    const Expr index = assume(access.index);
    Facts facts = ofHost;
    for (const Expr &fact : access.facts)
      facts.push_back(assume(fact));
    return llvm::any_of(linear(index).terms, [](const Term &t) { return t.atom.is<ToIndex>(); }) ||
           implies(facts, task.symbols[access.array].size - 1 - index);
  });
}

std::optional<int64_t> testSizeOf(ArrayId scalar, const Function &task) {
  if (!isIntegerScalar(task.symbols[scalar]))
    return std::nullopt;
  const IdSet written = effectsOf(task.body).writes;
  auto areScalars = [&](const IdSet &arrays) {
    return llvm::all_of(arrays, [&](ArrayId array) {
      return isIntegerScalar(task.symbols[array]) && !written.contains(array);
    });
  };
  std::vector<Access> accesses = accessesOf(task.body);
  std::erase_if(accesses, [&](const Access &access) { return !areScalars(access.index->reads); });
  IdSet sizes;
  for (const Access &access : accesses) {
    sizes |= access.index->reads;
    for (const Expr &fact : access.facts)
      if (fact->vars.intersects(access.index->vars) && areScalars(fact->reads))
        sizes |= fact->reads;
  }
  if (!sizes.contains(scalar) || llvm::none_of(accesses, leansOnBounds))
    return std::nullopt;
  int64_t most = 1 << 15, size = 0;
  for (const ArrayId array : sizes)
    most = std::min(most, rangeOf(task.symbols[array].element).hi);
  for (int64_t step = 1 << 14; step > 0; step /= 2)
    if (size + step <= most && fits(size + step, sizes, accesses, task))
      size += step;
  return size;
}

} // namespace lowtune::ir
