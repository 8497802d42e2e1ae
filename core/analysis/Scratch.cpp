#include "core/analysis/Scratch.h"

#include "core/analysis/Access.h"

namespace lowtune::ir {

static bool coversAll(const Access &write, int64_t size) {
  Substitution mirrored;
  for (const Expr &var : write.loops)
    if (strideOf(write.index, var).value_or(0) < 0 && isBounded(var->range))
      mirrored[var->id()] = Expr(var->range.lo + var->range.hi) - var;
  const Expr rising = substitute(write.index, mirrored);
  const std::optional<Layout> layout = Layout::of(rising, write.loops);
  return write.unconditional && layout && layout->index() == rising && layout->covers(size);
}

bool isScratch(ArrayId array, const Block &block, const Symbols &symbols) {
  const auto first = llvm::find_if(
      block, [&](const Stmt &stmt) { return effectsOf(stmt).touched().contains(array); });
  if (first == block.end())
    return false;
  std::vector<Access> accesses = accessesOf(*first);
  llvm::erase_if(accesses, [&](const Access &access) { return access.array != array; });
  return !accesses.empty() && accesses.front().isWrite &&
         coversAll(accesses.front(), symbols[array].size) &&
         llvm::all_of(accesses, [&](const Access &a) { return a.index == accesses.front().index; });
}

} // namespace lowtune::ir
