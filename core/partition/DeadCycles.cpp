#include "core/partition/DeadCycles.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace lowtune::ir {

/// The arrays whose values can reach a condition, a bound, or an array that is not private.
static std::set<ArrayId> neededArrays(const Block &body, const Symbols &symbols) {
  std::map<ArrayId, std::vector<ArrayId>> sources;
  std::vector<ArrayId> pending;
  walk(body, [&](const Stmt &stmt) {
    const auto *store = stmt.as<Store>();
    const bool isPrivate = store && symbols.isPrivate(store->array);
    for (const Expr &expr : stmt.exprs())
      llvm::append_range(isPrivate ? sources[store->array] : pending, expr->reads);
  });
  std::set<ArrayId> needed;
  while (!pending.empty()) {
    const ArrayId array = pending.back();
    pending.pop_back();
    if (needed.insert(array).second)
      llvm::append_range(pending, sources[array]);
  }
  return needed;
}

static void keepNeeded(Block &block, const std::set<ArrayId> &needed, const Symbols &symbols) {
  for (Stmt &stmt : block)
    for (Block *inner : stmt.blocks())
      keepNeeded(*inner, needed, symbols);
  llvm::erase_if(block, [&](const Stmt &stmt) {
    if (const auto *store = stmt.as<Store>())
      return symbols.isPrivate(store->array) && !needed.contains(store->array);
    return (stmt.as<For>() || stmt.as<If>()) &&
           llvm::all_of(stmt.blocks(), [](const Block *inner) { return inner->empty(); });
  });
}

void removeDeadCycles(Block &body, const Symbols &symbols) {
  keepNeeded(body, neededArrays(body, symbols), symbols);
}

} // namespace lowtune::ir
