#include "core/analysis/SparseRows.h"

#include "core/analysis/Facts.h"

namespace lowtune::ir {

/// The load of a bound `load + shift`, and that shift. The lift may have clamped the bound.
static std::optional<std::pair<Load, int64_t>> lookUp(const Expr &bound) {
  if (bound.is<Min>() || bound.is<Max>()) {
    const Operands sides = bound.operands();
    return lookUp(sides[asConstant(sides[0]) ? 1 : 0]);
  }
  const Linear form = linear(bound);
  if (form.terms.size() != 1 || form.terms[0].coefficient != 1 || !form.terms[0].atom.is<ToIndex>())
    return std::nullopt;
  Expr value = form.terms[0].atom.as<ToIndex>()->value;
  while (value.is(Opcode::ExtSI) || value.is(Opcode::ExtUI) || value.is(Opcode::TruncI))
    value = Expr(value.as<Op>()->args[0]);
  // An offset of 32 or 64 bits might wrap, so what is added to it is no index arithmetic.
  int64_t shift = form.constant;
  if (const Op *op = value.is(Opcode::AddI) || value.is(Opcode::SubI) ? value.as<Op>() : nullptr;
      op && op->args[1].is<Const>()) {
    const auto inner = lookUp(toIndex(op->args[0]));
    shift += op->args[1].as<Const>()->bits * (op->opcode == Opcode::AddI ? 1 : -1);
    return inner ? std::optional(std::pair(inner->first, inner->second + shift)) : std::nullopt;
  }
  return value.is<Load>() ? std::optional(std::pair(*value.as<Load>(), shift)) : std::nullopt;
}

std::optional<SparseRow> SparseRow::of(const For &loop) {
  const auto begin = lookUp(loop.begin), end = lookUp(loop.end);
  const IntRange nonzeros = loop.var->range;
  if (!begin || !end || !IntRange{0, int64_t{1} << 40}.contains(nonzeros))
    return std::nullopt;
  const auto &[first, shift] = *begin;
  if (first.array != end->first.array || asConstant(end->first.index - first.index) != 1 ||
      first.index->vars.empty())
    return std::nullopt;
  // Where the row's number is itself data, nothing tells how many rows there are.
  constexpr double someLength = 16;
  const double mean = first.index->reads.empty() ? static_cast<double>(extentOf(loop.var)) /
                                                       static_cast<double>(extentOf(first.index))
                                                 : someLength;
  return SparseRow{first.array, {nonzeros.lo - shift, nonzeros.hi + 1 - end->second}, mean};
}

double typicalTrips(const For &loop) {
  if (const std::optional<SparseRow> row = SparseRow::of(loop))
    return std::max(row->meanLength, 1.0);
  constexpr int64_t few = 32;
  const int64_t box = std::min(extentOf(loop.var), difference(loop.end, loop.begin)->range.hi);
  return static_cast<double>(box > (1 << 30) || (box > (1 << 20) && isOpen(loop)) ? few : box);
}

std::vector<const For *> sparseRowsIn(llvm::ArrayRef<Stmt> block) {
  std::vector<const For *> rows;
  walk(block, [&](const Stmt &stmt) {
    if (const auto *loop = stmt.as<For>(); loop && SparseRow::of(*loop))
      rows.push_back(loop);
  });
  return rows;
}

} // namespace lowtune::ir
