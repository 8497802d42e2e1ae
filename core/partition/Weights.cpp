#include "core/partition/Weights.h"

namespace lowtune::ir {

Block transposeWeights(Nest &nest, const Load &weights, llvm::ArrayRef<Expr> order,
                       Symbols &symbols) {
  const Array source = symbols[weights.array];
  if (order.empty() || strideOf(weights.index, order.back()) == 1 ||
      extentOf(order) > source.size || !(weights.index->vars - idsOf(order)).empty() ||
      !weights.index->reads.empty() ||
      !IntRange{0, source.size - 1}.contains(weights.index->range) ||
      symbols.isPrivate(weights.array) || effectsOf(nest.body).writes.contains(weights.array))
    return {};
  Nest copy;
  Substitution own;
  Expr index = 0;
  for (const Expr &var : order) {
    own[var->id()] = copy.loops.emplace_back(symbols.addVariable(var->range));
    copy.locations.push_back(nest.locations.front());
    index = index * extentOf(var) + var;
  }
  const ArrayId array = symbols.addTemporary(source.element, extentOf(order), Memory::Global);
  const Expr value = symbols.load(weights.array, weights.index);
  copy.body = substitute({Store{array, index, value}}, own);
  nest.body = replace(std::move(nest.body), value, symbols.load(array, index));
  return {std::move(copy)};
}

} // namespace lowtune::ir
