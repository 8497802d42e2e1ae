#include "core/schedule/cpu/StoredParts.h"

#include <limits>

namespace lowtune::ir {
namespace {

using Parts = std::vector<StoredPart>;

double bitsOf(const Parts &parts) {
  double bits = 0;
  for (const StoredPart &part : parts)
    bits += part.bitsPerStep();
  return bits;
}

int64_t periodOf(const Expr &value, const Expr &k) {
  if (!value->vars.contains(k->id()))
    return extentOf(k);
  int64_t longest = 1;
  walk(value, [&](const Expr &expr) {
    if (const auto *div = expr.as<Div>(); div && div->divisor > longest) {
      // No variable has a negative id.
      const Expr run = variable(-1, {0, k->range.hi / div->divisor}),
                 step = variable(-2, {0, div->divisor - 1});
      if (!substitute(value, {{k->id(), run * div->divisor + step}})->vars.contains(step->id()))
        longest = div->divisor;
    }
    return true;
  });
  return longest;
}

/// Whether a micro-kernel can afford it in every step.
bool isCheap(Opcode opcode) {
  return opcode < Opcode::AbsF && !isIntegerDivision(opcode) && opcode != Opcode::DivF &&
         opcode != Opcode::RemF;
}

Parts split(const Expr &value, const Operand &operand, std::map<Expr, Parts> &known) {
  if (!value->vars.contains(operand.mn->id()))
    return {};
  if (const auto found = known.find(value); found != known.end())
    return found->second;
  const Parts whole{{value, periodOf(value, operand.k)}};
  const auto *op = value.as<Op>();
  if (!op || !isCheap(op->opcode))
    return known[value] = whole;
  Parts pieces;
  for (const Expr &arg : op->args)
    for (const StoredPart &part : split(arg, operand, known))
      if (std::ranges::find(pieces, part.value, &StoredPart::value) == pieces.end())
        pieces.push_back(part);
  return known[value] = bitsOf(pieces) < bitsOf(whole) ? pieces : whole;
}

} // namespace

double StoredPart::bitsPerStep() const {
  // In memory an i1 is a byte, but a vector of them is bits.
  if (value->type.element == Scalar::I1)
    return std::numeric_limits<double>::infinity();
  return bitWidth(value->type.element) / static_cast<double>(period);
}

std::vector<StoredPart> storedPartsOf(const Operand &operand) {
  std::map<Expr, Parts> known;
  Parts parts = split(operand.value, operand, known);
  if (parts.empty())
    return {{operand.value}};
  std::swap(parts.front(), *std::ranges::max_element(parts, {}, &StoredPart::bitsPerStep));
  return parts;
}

bool isWidened(const Operand &operand) {
  return storedPartsOf(operand).front().value != operand.value;
}

} // namespace lowtune::ir
