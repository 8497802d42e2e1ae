#include "core/schedule/cpu/OuterVectors.h"

#include "core/analysis/Dependence.h"
#include "core/schedule/Loops.h"
#include "core/schedule/cpu/Tiling.h"

namespace lowtune::ir {
namespace {

bool isContiguous(const Access &access, const Expr &var) {
  const std::optional<int64_t> stride = strideOf(access.index, var);
  return stride == 0 || stride == 1;
}

bool takesVectors(const Stmt &stmt) {
  constexpr int64_t fewestIterations = 4;
  const For *loop = stmt.as<For>();
  if (!loop || loop->kind != LoopKind::Parallel || !hasLoops(loop->body) ||
      extentOf(loop->var) < fewestIterations)
    return false;
  bool diverges = false, insideIsWorse = false;
  walk(loop->body, [&](const Stmt &nested) {
    const For *inner = nested.as<For>();
    diverges |= nested.as<While>() || nested.as<Call>() ||
                (inner && ((inner->begin->vars | inner->end->vars).contains(loop->var->id()) ||
                           !(inner->begin->reads | inner->end->reads).empty()));
    insideIsWorse |= inner && inner->kind == LoopKind::Sequential && !hasLoops(inner->body);
  });
  for (const Access &access : accessesOf(loop->body)) {
    if (!isContiguous(access, loop->var))
      return false;
    insideIsWorse |= !access.loops.empty() && !isContiguous(access, access.loops.back());
  }
  return insideIsWorse && !diverges;
}

/// A short last block keeps its vectors in one loop, which a condition on each would not.
Block inBlocks(const For &loop, int64_t lanes, int64_t groups, Symbols &symbols) {
  Jam jam(symbols, TargetKind::Cpu, lanes, loop.locals | localsOf(loop.body));
  const Axis axis{*loop.staticExtent(), lanes * groups, *loop.staticExtent()};
  return forEachBlock(symbols, axis, 0, [&](const Expr &block, int64_t size) {
    std::vector<Group> points;
    for (int64_t at = 0; at < size; at += lanes)
      points.push_back(
          consecutive(loop.var, loop.begin + block * axis.block + at, std::min(lanes, size - at)));
    return jam(loop.body, points);
  });
}

} // namespace

Expr outerVectorLoop(llvm::ArrayRef<Stmt> block) {
  Expr var;
  walk(block, [&](const Stmt &stmt) {
    if (!var && takesVectors(stmt))
      var = stmt.as<For>()->var;
  });
  return var;
}

Block vectorizeInside(Block block, int64_t lanes, int64_t groups, Symbols &symbols) {
  Block result;
  for (Stmt &stmt : block) {
    const For *loop = stmt.as<For>();
    if (takesVectors(stmt)) {
      append(result, loop->staticExtent() > 0
                         ? inBlocks(*loop, lanes, groups, symbols)
                         : distributeLoop(*loop, {lanes, groups}, symbols, TargetKind::Cpu));
    } else if (!outerVectorLoop(stmt)) {
      append(result, vectorizeInnermost({std::move(stmt)}, lanes, groups, symbols));
    } else {
      for (Block *nested : stmt.blocks())
        *nested = vectorizeInside(std::move(*nested), lanes, groups, symbols);
      result.push_back(std::move(stmt));
    }
  }
  return result;
}

} // namespace lowtune::ir
