#include "core/polyhedral/Limits.h"

#include "core/analysis/Access.h"

#include <set>

namespace lowtune::polyhedral {

using namespace ir;

static bool hasTellingRange(const For &loop) {
  constexpr IntRange modest{-(1 << 30), 1 << 30}, ofArray{-(1 << 24), 1 << 24};
  if (loop.begin->reads.empty() && loop.end->reads.empty())
    return modest.contains(loop.var->range);
  return ofArray.contains(loop.var->range) &&
         llvm::any_of(accessesOf(loop.body), [&](const Access &access) {
           return access.index->vars.contains(loop.var->id());
         });
}

/// In its subscript, and in the bounds and conditions around it.
static std::size_t divisionsOf(const Access &access) {
  std::set<Expr> divisions;
  for (const Expr &index : llvm::concat<const Expr>(llvm::ArrayRef(access.index), access.facts))
    walk(index, [&](const Expr &part) {
      if (part.is<Div>() || part.is<Mod>())
        divisions.insert(part);
      return !part.is<ToIndex>();
    });
  return divisions.size();
}

/// Buffers that take turns, as in a[t % 2][i], are easy. One that wraps around a whole row has
/// dependences of every length, which no tile could hold.
static bool wrapsWidely(const Expr &subscript) {
  constexpr int64_t mostTurns = 4;
  bool wraps = false;
  walk(subscript, [&](const Expr &part) {
    wraps |= part.is<Mod>() && part.as<Mod>()->divisor > mostTurns;
    return !part.is<ToIndex>();
  });
  return wraps;
}

bool isWithinLimits(llvm::ArrayRef<Stmt> block) {
  constexpr std::size_t mostLoops = 5, mostDivisions = 2;
  std::size_t stores = 0;
  bool fits = true;
  walk(block, [&](const Stmt &stmt) {
    stores += stmt.as<Store>() ? 1 : 0;
    fits = fits && !stmt.as<While>() && (!stmt.as<For>() || hasTellingRange(*stmt.as<For>()));
  });
  const IdSet written = effectsOf(block).writes;
  return fits && stores <= mostStatements &&
         llvm::all_of(accessesOf(block), [&](const Access &access) {
           return access.loops.size() <= mostLoops &&
                  (!written.contains(access.array) ||
                   (divisionsOf(access) <= mostDivisions && !wrapsWidely(access.index)));
         });
}

} // namespace lowtune::polyhedral
