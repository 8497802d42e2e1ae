#include "core/schedule/cpu/Padding.h"

#include "core/analysis/Contraction.h"
#include "core/partition/Nests.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

namespace {
/// A dimension of the padded tensor: its loop in the copy, and its subscript in the contraction.
struct Dimension {
  Expr var, subscript;
};
} // namespace

/// Rewrites `value` in terms of one new variable for each sum that its conditions test.
static std::vector<Dimension> dimensionsOf(Expr &value, Symbols &symbols) {
  std::vector<Dimension> dimensions;
  for (const Expr &part : conjuncts(value.as<Cond>()->condition)) {
    const auto *bound = part.as<NonNeg>();
    if (!bound)
      continue;
    Linear form = linear(bound->index);
    form.constant = 0;
    const Expr subscript = form.terms[0].coefficient < 0 ? sum(form) * -1 : sum(form);
    for (const auto &[atom, coefficient] : linear(subscript).terms) {
      if (!atom.is<Var>() || coefficient != 1 || !value->vars.contains(atom->id()) ||
          subscript->range.lo != 0)
        continue;
      const Expr var = symbols.addVariable(subscript->range);
      const Expr rewritten = substitute(value, {{atom->id(), var - (subscript - atom)}});
      if (rewritten->vars.intersects(subscript->vars))
        continue;
      value = rewritten;
      dimensions.push_back({var, subscript});
    }
  }
  return dimensions;
}

/// The load of `condition ? load : padding`; null for anything else.
static const Load *paddedLoad(const Expr &value) {
  const auto *choice = value.as<Cond>();
  return choice ? choice->then.as<Load>() : nullptr;
}

static std::optional<Nest> writeOut(const Expr &operand, Nest &nest, const Contraction &product,
                                    Symbols &symbols) {
  if (!paddedLoad(operand))
    return std::nullopt;
  Expr value = operand;
  std::vector<Dimension> dimensions = dimensionsOf(value, symbols);
  for (const Expr &var : llvm::concat<const Expr>(nest.loops, product.depth))
    if (value->vars.contains(var->id()))
      dimensions.push_back({var, var});
  int64_t size = 1;
  for (const Dimension &dimension : dimensions)
    size *= extentOf(dimension.var);
  // Without overlapping windows, the copy would be no smaller than what packing reads anyway.
  if (!paddedLoad(value) || size >= extentOf(nest.loops) * extentOf(product.depth))
    return std::nullopt;

  const Expr source = paddedLoad(value)->index;
  auto rank = [&](const Dimension &d) {
    return std::pair(-strideOf(source, d.var).value_or(0), d.var->id());
  };
  llvm::sort(dimensions, [&](const Dimension &a, const Dimension &b) { return rank(a) < rank(b); });
  Nest copy;
  Expr written = 0, read = 0;
  for (const auto &[var, subscript] : dimensions) {
    copy.loops.push_back(var);
    written = written * extentOf(var) + var;
    read = read * extentOf(var) + subscript;
  }
  const ArrayId padded = symbols.addTemporary(operand->type.element, size, Memory::Global);
  copy.body = {Store{padded, written, value}};
  copy.locations.resize(copy.loops.size());
  canonicalizeLoops(copy, symbols);
  nest.body = replace(std::move(nest.body), operand, symbols.load(padded, read));
  return copy;
}

std::vector<Nest> writeOutPadding(Nest &nest, Symbols &symbols) {
  std::vector<Nest> copies;
  const std::optional<Contraction> product = Contraction::of(nest, symbols);
  if (!product || llvm::any_of(product->depth, [](const Expr &var) { return var->range.lo != 0; }))
    return copies;
  for (const Expr &operand : {product->left, product->right})
    if (std::optional<Nest> copy = writeOut(narrowed(operand), nest, *product, symbols))
      copies.push_back(std::move(*copy));
  if (!copies.empty())
    canonicalizeLoops(nest, symbols);
  return copies;
}

} // namespace lowtune::ir
