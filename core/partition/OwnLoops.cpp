#include "core/partition/OwnLoops.h"

#include "core/analysis/Access.h"
#include "core/polyhedral/Limits.h"

namespace lowtune::ir {

bool isSmallAndAffine(const Stmt &loop) {
  const IdSet written = effectsOf(loop).writes;
  auto isAffine = [&](const Expr &index) {
    bool affine = !index->reads.intersects(written);
    walk(index,
         [&](const Expr &part) { return affine &= !part.is<ToIndex>() || part->vars.empty(); });
    return affine && IntRange{-(int64_t{1} << 32), int64_t{1} << 32}.contains(index->range);
  };
  bool affine = polyhedral::isWithinLimits(loop);
  walk(loop, [&](const Stmt &stmt) {
    affine = affine && (!stmt.as<For>() || llvm::all_of(stmt.exprs(), isAffine));
  });
  return affine && llvm::all_of(accessesOf(loop), [&](const Access &access) {
           return !written.contains(access.array) || isAffine(access.index);
         });
}

bool leavesSerialWork(const Block &steps) {
  std::size_t deepest = 0, deepestSerial = 0;
  auto visit = [&](auto &self, const Block &block, std::size_t around) -> void {
    for (const Stmt &step : block) {
      const auto *nest = step.as<Nest>();
      if (!nest) {
        self(self, *step.blocks().front(), around + 1);
        continue;
      }
      const std::vector<Access> accesses = accessesOf(step);
      const bool walks = llvm::any_of(accesses, [](const Access &access) {
        return access.isWrite && access.index->vars.intersects(idsOf(access.loops));
      });
      for (const Access &access : accesses) {
        deepest = std::max(deepest, around + access.loops.size());
        if (nest->loops.empty() && walks)
          deepestSerial = std::max(deepestSerial, around + access.loops.size());
      }
    }
  };
  visit(visit, steps, 0);
  return deepestSerial == deepest;
}

} // namespace lowtune::ir
