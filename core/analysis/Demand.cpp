#include "core/analysis/Demand.h"

#include "core/analysis/Access.h"
#include "core/analysis/Liveness.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace lowtune::ir {

static int flopsOf(const Expr &node) {
  using enum Opcode;
  const auto *op = node.as<Op>();
  if (!op || !isFloat(node->type.element) ||
      llvm::is_contained({NegF, AbsF, CopySign, Select, ExtF, TruncF, Bitcast, SIToFP, UIToFP},
                         op->opcode))
    return 0;
  return op->opcode == Fma ? 2 : 1;
}

static double flopsIn(const Block &block) {
  double total = 0;
  for (const Stmt &stmt : block) {
    if (stmt.as<Store>())
      walkExprs(stmt, [&](const Expr &node) { total += flopsOf(node); });
    else if (const auto *loop = stmt.as<For>())
      total += static_cast<double>(extentOf(loop->var)) * flopsIn(loop->body);
    else if (const auto *nest = stmt.as<Nest>())
      total += static_cast<double>(extentOf(nest->loops)) * flopsIn(nest->body);
  }
  return total;
}

static bool hasConditionalArithmetic(const Block &block) {
  bool found = false;
  walkExprs(block, [&](const Expr &node) {
    if (const auto *cond = node.as<Cond>())
      for (const Expr &side : {cond->then, cond->otherwise})
        walk(side, [&](const Expr &part) { return !(found |= flopsOf(part) > 0); });
  });
  return found;
}

/// Accesses may overlap, so this can be too many, though never more than the array has.
static double elementsReached(const std::vector<Access> &accesses, ArrayId array, bool isWrite,
                              int64_t size) {
  double total = 0;
  std::set<Expr> seen;
  for (const Access &access : accesses) {
    if (access.array != array || access.isWrite != isWrite || !seen.insert(access.index).second)
      continue;
    double points = 1;
    for (const Expr &var : access.loops)
      // A subscript that was loaded may change with any loop.
      if (access.index->vars.contains(var->id()) || !access.index->reads.empty())
        points *= static_cast<double>(extentOf(var));
    total += points;
  }
  return std::min(total, static_cast<double>(size));
}

std::optional<Demand> demandOf(const Function &task) {
  const std::vector<Access> accesses = accessesOf(task.body);
  if (llvm::any_of(accesses, [](const Access &a) { return a.isWrite && !a.unconditional; }) ||
      hasConditionalArithmetic(task.body))
    return std::nullopt;
  const Flow flow = flowOf(task.body, task.symbols);
  Demand demand{.flops = flopsIn(task.body)};
  for (ArrayId id = 0; id < task.symbols.arrayCount() && task.symbols[id].isExternal(); ++id) {
    const Array &array = task.symbols[id];
    const double read =
        flow.exposed.contains(id) ? elementsReached(accesses, id, false, array.size) : 0;
    demand.bytes +=
        (read + elementsReached(accesses, id, true, array.size)) * byteSize(array.element);
  }
  return demand;
}

} // namespace lowtune::ir
