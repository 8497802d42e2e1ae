#include "core/ir/Renumber.h"

#include "core/analysis/Access.h"
#include "core/ir/text/Print.h"

namespace lowtune::ir {

void renumberLoops(Block &block, Symbols &symbols) {
  for (Stmt &stmt : block) {
    if (auto *loop = stmt.as<For>()) {
      const Expr old = std::exchange(loop->var, symbols.addVariable(loop->var->range));
      loop->body = substitute(std::move(loop->body), {{old->id(), loop->var}});
      loop->locals = {};
    }
    for (Block *inner : stmt.blocks())
      renumberLoops(*inner, symbols);
  }
}

void shiftLoops(Block &block) {
  constexpr VarId by = 1 << 28;
  for (Stmt &stmt : block) {
    if (auto *loop = stmt.as<For>()) {
      const Expr old = std::exchange(loop->var, variable(loop->var->id() + by, loop->var->range));
      loop->body = substitute(std::move(loop->body), {{old->id(), loop->var}});
    }
    for (Block *inner : stmt.blocks())
      shiftLoops(*inner);
  }
}

CanonicalKernel canonicalKernel(ScheduledKernel kernel, const Symbols &symbols) {
  Function alone;
  CanonicalKernel result;
  std::map<ArrayId, ArrayId> arrays;
  for (const Access &access : accessesOf(kernel.body)) {
    if (arrays.contains(access.array))
      continue;
    const Array &array = symbols[access.array];
    arrays[access.array] = alone.symbols.addTemporary(array.element, array.size, array.memory);
    if (array.memory == Memory::Global)
      result.arrays.push_back(access.array);
  }
  kernel.body = redirect(std::move(kernel.body), [&](ArrayId id, const Expr &index) {
    return std::optional(std::pair(arrays.at(id), index));
  });
  shiftLoops(kernel.body);
  Substitution values;
  for (Expr &var : llvm::concat<Expr>(kernel.blocks, kernel.threads)) {
    const VarId id = var->id();
    values[id] = var = alone.symbols.addVariable(var->range);
  }
  kernel.body = substitute(std::move(kernel.body), values);
  renumberLoops(kernel.body, alone.symbols);
  alone.kernels.push_back(std::move(kernel));
  result.text = print(alone);
  return result;
}

} // namespace lowtune::ir
