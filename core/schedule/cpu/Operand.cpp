#include "core/schedule/cpu/Operand.h"

namespace lowtune::ir {

Expr Operand::at(const Expr &position, const Expr &step) const {
  return substitute(value, {{mn->id(), position}, {k->id(), step}});
}

bool Operand::isContiguous(const Expr &var) const {
  bool contiguous = true;
  walk(value, [&](const Expr &expr) {
    if (const auto *load = expr.as<Load>(); load && expr->vars.contains(var->id()))
      contiguous &= strideOf(load->index, var) == 1;
    return contiguous;
  });
  return contiguous;
}

Block Operand::prefetch(const Expr &position, const Expr &step) const {
  Block hints;
  walk(value, [&](const Expr &expr) {
    const auto *load = expr.as<Load>();
    if (!load)
      return true;
    const Expr &index = load->index;
    if (index->vars.contains(k->id()) && index->reads.empty() && !mayTrap(index))
      hints.emplace_back(ir::prefetch(load->array, Operand{index, mn, k}.at(position, step)));
    return false;
  });
  return hints;
}

bool Operand::canPrepack(const Expr &batch, const Symbols &symbols) const {
  int64_t size = 0;
  for (ArrayId array : value->reads) {
    if (!symbols[array].isFixed)
      return false;
    size += symbols[array].size;
  }
  return extentOf({mn, k}) * (value->vars.contains(batch->id()) ? extentOf(batch) : 1) <= size;
}

} // namespace lowtune::ir
