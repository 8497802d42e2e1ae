#include "core/ir/Size.h"

#include "llvm/ADT/DenseSet.h"

namespace lowtune::ir {
namespace {

/// Counts nodes as the passes that descend into branches meet them: once, unless that was in
/// another part of a Cond.
class Tally {
public:
  Tally(bool (*counts)(const Expr &), int64_t most) : counts(counts), most(most) {}

  void add(const Expr &expr) {
    if (total > most || !seen.insert(expr->digest).second)
      return;
    learned.push_back(expr->digest);
    total += counts(expr);
    const std::size_t before = learned.size();
    for (const Expr &operand : expr.operands()) {
      add(operand);
      for (; expr.is<Cond>() && learned.size() > before; learned.pop_back())
        seen.erase(learned.back());
    }
  }

  int64_t total = 0;

private:
  bool (*counts)(const Expr &);
  int64_t most;
  llvm::DenseSet<Digest> seen;
  std::vector<Digest> learned;
};

bool isConditional(const Expr &expr) { return expr.is<Cond>(); }
bool isWork(const Expr &expr) { return expr.is<Op>() || expr.is<Load>() || expr.is<Cond>(); }

bool fitsTree(const Expr &index, int &room) {
  if (--room < 0)
    return false;
  return index.is<ToIndex>() ||
         llvm::all_of(index.operands(), [&](const Expr &part) { return fitsTree(part, room); });
}

} // namespace

bool isSprawling(const Expr &index) {
  int room = 512;
  return !fitsTree(index, room);
}

int64_t sizeOf(llvm::ArrayRef<Stmt> block, int64_t most) {
  constexpr int64_t control = 8;
  Tally tally(isWork, most);
  walk(block, [&](const Stmt &stmt) {
    tally.total += stmt.blocks().empty() ? 1 : control;
    for (const Expr &expr : stmt.exprs())
      tally.add(expr);
  });
  return tally.total;
}

bool hasSprawlingIndex(llvm::ArrayRef<Stmt> block) {
  bool found = false;
  walkExprs(block,
            [&](const Expr &expr) { found = found || (expr->isIndex() && isSprawling(expr)); });
  return found;
}

bool fitPrivateMemory(const IdSet &arrays, const Symbols &symbols) {
  int64_t bytes = 0;
  for (ArrayId array : arrays)
    bytes += symbols[array].bytes();
  return bytes <= 480 << 10;
}

Bulk::Depth Bulk::depthOf(const Expr &expr) {
  if (const auto found = known.find(expr->digest); found != known.end())
    return found->second;
  Depth below;
  for (const Expr &operand : expr.operands()) {
    const Depth own = depthOf(operand);
    below = {std::max(below.nodes, own.nodes), std::max(below.conditionals, own.conditionals)};
  }
  return known[expr->digest] = {below.nodes + 1, below.conditionals + (expr.is<Cond>() ? 1 : 0)};
}

bool Bulk::isUnwieldy(const Expr &value) {
  constexpr int deepest = 1024, fewConditionals = 3;
  constexpr int64_t mostCopies = 4, small = 32;
  const Depth depth = depthOf(value);
  if (depth.nodes > deepest || depth.conditionals <= fewConditionals)
    return depth.nodes > deepest;
  int64_t distinct = 0;
  walk(value, [&](const Expr &part) {
    distinct += isConditional(part);
    return true;
  });
  const int64_t most = std::max(mostCopies * distinct, small);
  Tally tally(isConditional, most);
  tally.add(value);
  return tally.total > most;
}

} // namespace lowtune::ir
