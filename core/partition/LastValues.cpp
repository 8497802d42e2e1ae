#include "core/partition/LastValues.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Scratch.h"
#include "core/ir/Index.h"
#include "core/ir/Size.h"

namespace lowtune::ir {
namespace {

/// Perfectly nested loops with constant bounds, outermost first.
std::vector<For *> boxAt(Stmt &stmt) {
  std::vector<For *> loops;
  for (For *loop = stmt.as<For>(); loop && loop->staticExtent() > 0; loop = only<For>(loop->body))
    loops.push_back(loop);
  return loops;
}

/// Those that the body both fills and reads.
IdSet scratchArraysOf(const For &loop, const Symbols &symbols) {
  const Effects effects = effectsOf(loop.body);
  IdSet found;
  for (const ArrayId array : effects.writes & effects.reads)
    if (const Array &own = symbols[array]; own.memory == Memory::Global && own.size > 1 &&
                                           own.bytes() <= privateBytesLimit &&
                                           isScratch(array, loop.body, symbols))
      found.insert(array);
  return found;
}

void makeLocal(ArrayId array, llvm::ArrayRef<For *> box, Symbols &symbols) {
  const Array shared = symbols[array];
  const ArrayId own =
      symbols.addTemporary(shared.element, shared.size, Memory::Private, shared.name);
  For &loop = *box.back();
  loop.body = redirect(std::move(loop.body), [&](ArrayId id, const Expr &index) {
    return id == array ? std::optional(std::pair(own, index)) : std::nullopt;
  });
  loop.locals.insert(own);
  llvm::SmallVector<Expr> areLast;
  for (const For *each : box)
    areLast.push_back(less(each->end - 2, each->var));
  append(loop.body, when(allOf(areLast), repeat(symbols, 0, shared.size, [&](const Expr &at) {
                           return Block{Store{array, at, symbols.load(own, at)}};
                         })));
}

} // namespace

void privatizeWithLastValues(Block &block, Symbols &symbols) {
  for (Stmt &stmt : block) {
    const std::vector<For *> box = boxAt(stmt);
    const IdSet scratch = box.empty() ? IdSet() : scratchArraysOf(*box.back(), symbols);
    if (!scratch.empty() && box.front()->staticExtent() > 1 &&
        fitPrivateMemory(scratch | localsOf(stmt), symbols) &&
        (carriedArrays(stmt) - scratch).empty()) {
      for (const ArrayId array : scratch)
        makeLocal(array, box, symbols);
      continue;
    }
    for (Block *inner : stmt.blocks())
      privatizeWithLastValues(*inner, symbols);
  }
}

} // namespace lowtune::ir
