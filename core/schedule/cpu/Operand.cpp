#include "core/schedule/cpu/Operand.h"

#include "core/schedule/Jam.h"
#include "core/schedule/cpu/StoredParts.h"

namespace lowtune::ir {

/// One value of the operand, where `depth` may lie past the end of K.
static Expr padded(const Operand &operand, const Expr &position, const Expr &depth) {
  return cond(less(depth, extentOf(operand.k)),
              substitute(operand.value, {{operand.mn->id(), position}, {operand.k->id(), depth}}),
              operand.padding ? operand.padding : zero(operand.value->type));
}

/// One value of a step, all of which but the last are whole.
static Expr member(const Operand &operand, const Expr &position, const Expr &depth) {
  if (extentOf(operand.k) % operand.group != 0)
    return padded(operand, position, depth);
  return substitute(operand.value, {{operand.mn->id(), position}, {operand.k->id(), depth}});
}

/// The lanes of two vectors in turns.
static Expr interleaved(const Expr &a, const Expr &b) {
  llvm::SmallVector<int64_t> order;
  for (int lane = 0; lane < a->type.lanes; ++lane)
    order.append({lane, a->type.lanes + lane});
  return permute(a, b, order);
}

Scalar Operand::element() const {
  if (group == 1)
    return value->type.element;
  return group * byteSize(value->type.element) == 2 ? Scalar::I16 : Scalar::I32;
}

Expr Operand::at(const Expr &position, const Expr &step) const {
  llvm::SmallVector<Expr> members;
  for (int64_t i = 0; i < group; ++i)
    members.push_back(member(*this, position, step * group + i));
  return reinterpret(pack(members), {element()});
}

Expr Operand::alongK(const Expr &position, const Expr &step, int64_t lanes,
                     Symbols &symbols) const {
  const int64_t count = lanes * group;
  const Expr any = symbols.addVariable({0, step->range.hi * group + count - 1});
  const Expr source = (lanes == 1 ? member : padded)(*this, position, any);
  auto every = [&](int64_t stride, int64_t first) {
    Group points;
    for (int64_t at = first; at < count; at += stride)
      points.push_back({{any->id(), step * group + at}});
    return Jam(symbols, TargetKind::Cpu, count / stride, {})(source, points);
  };
  // Where two weights share a byte, the even steps are one vector of bytes, and so are the odd.
  const bool sharesBytes = count >= 4 && storedPartsOf(*this).front().period == 2;
  return reinterpret(sharesBytes ? interleaved(every(2, 0), every(2, 1)) : every(1, 0),
                     {element(), static_cast<int>(lanes)});
}

Expr Operand::alongMn(const Expr &first, int64_t count, const Expr &step, int64_t lanes,
                      Symbols &symbols) const {
  if (lanes == 1)
    return at(first, step);
  llvm::SmallVector<Expr> lines;
  for (int64_t i = 0; i < group; ++i)
    lines.push_back(Jam(symbols, TargetKind::Cpu, lanes, {})(member(*this, mn, step * group + i),
                                                             consecutive(mn, first, count)));
  for (int64_t half = group / 2; half > 0; half /= 2)
    for (int64_t i = 0; i < half; ++i)
      lines[i] = interleaved(lines[i], lines[i + half]);
  return reinterpret(lines[0], {element(), static_cast<int>(lanes)});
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

bool Operand::isKMajor() const {
  const auto [weights, period] = storedPartsOf(*this).front();
  if (period > 2 || !isWidened(*this))
    return isContiguous(k);
  return Operand{substitute(weights, {{k->id(), k * period}}), mn, k}.isContiguous(k);
}

Block Operand::prefetch(const Expr &position, const Expr &depth) const {
  Block hints;
  walk(value, [&](const Expr &expr) {
    const auto *load = expr.as<Load>();
    if (!load)
      return true;
    const Expr &index = load->index;
    if (index->vars.contains(k->id()) && index->reads.empty() && !mayTrap(index))
      hints.emplace_back(
          ir::prefetch(load->array, substitute(index, {{mn->id(), position}, {k->id(), depth}})));
    return false;
  });
  return hints;
}

bool Operand::canPrepack(const Expr &batch, const Symbols &symbols) const {
  int64_t size = 0;
  for (ArrayId array : value->reads) {
    if (!symbols[array].isFixed)
      return false;
    // A byte may hold two weights.
    size += symbols[array].size * (symbols[array].element == Scalar::I8 ? 2 : 1);
  }
  return extentOf({mn, k}) * (value->vars.contains(batch->id()) ? extentOf(batch) : 1) <= size;
}

} // namespace lowtune::ir
