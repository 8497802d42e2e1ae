#include "core/analysis/Scatter.h"

#include "core/Error.h"
#include "core/analysis/Dependence.h"
#include "core/analysis/SparseRows.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

/// The arrays that the statement writes at a subscript from data. A size that is only known at run
/// time is no such data.
static IdSet scatteredBy(const Stmt &stmt) {
  IdSet arrays;
  const IdSet written = effectsOf(stmt).writes;
  walk(stmt, [&](const Stmt &inner) {
    const auto *store = inner.as<Store>();
    if (store && !store->index->reads.empty())
      walk(store->index, [&](const Expr &part) {
        if (part.is<Load>() && (!part->vars.empty() || part->reads.intersects(written)))
          arrays.insert(store->array);
        return true;
      });
  });
  return arrays;
}

/// Normalises the updates of a For that is a scatter.
static std::vector<UpdatedArray> normalizeScatter(Stmt &stmt) {
  const IdSet scattered = scatteredBy(stmt);
  const IdSet carried = scattered.empty() ? IdSet() : carriedArrays(stmt);
  std::vector<UpdatedArray> targets;
  if (!carried.intersects(scattered))
    return targets;
  for (const ArrayId array : carried) {
    const std::optional<UpdatedArray> target = normalizeUpdates(*stmt.as<For>(), array);
    if (!target)
      return {};
    targets.push_back(*target);
  }
  return targets;
}

std::vector<UpdatedArray> scatterTargetsOf(const Stmt &stmt) {
  if (!stmt.as<For>() || scatteredBy(stmt).empty())
    return {};
  Stmt copy = stmt;
  return normalizeScatter(copy);
}

static bool keepsOrder(llvm::ArrayRef<UpdatedArray> targets, Precision precision) {
  return precision == Precision::Strict && std::ranges::any_of(targets, &UpdatedArray::rounds);
}

/// What keeps a loop that writes through data from being a scatter.
static std::string whyNoScatter(const Stmt &stmt, const Symbols &symbols) {
  const IdSet scattered = scatteredBy(stmt);
  const IdSet carried = scattered.empty() ? IdSet() : carriedArrays(stmt);
  For loop = *stmt.as<For>();
  for (const ArrayId array : carried &scattered) {
    if (normalizeUpdates(loop, array))
      continue;
    bool isOverwritten = true, isUsed = false;
    walk(loop.body, [&](const Stmt &inner) {
      const auto *store = inner.as<Store>();
      const bool reads =
          llvm::any_of(inner.exprs(), [&](const Expr &e) { return e->reads.contains(array); });
      isOverwritten &= !reads;
      isUsed |= reads && !(store && store->array == array);
    });
    return concat("a subscript of ", symbols[array].name,
                  " depends on data, so iterations may collide, and ",
                  isOverwritten ? "the last store must win"
                  : isUsed      ? "the loop uses the values that it finds there"
                                : "its updates cannot be reordered");
  }
  if (carried.intersects(scattered))
    for (const ArrayId array : carried - scattered)
      if (!normalizeUpdates(loop, array))
        return concat("beside its updates through data, it carries ", symbols[array].name,
                      " from one iteration to the next");
  return loop.reason;
}

For asReported(const Stmt &stmt, const Symbols &symbols, Precision precision) {
  For loop = *stmt.as<For>();
  if (loop.kind != LoopKind::Sequential)
    return loop;
  const std::vector<UpdatedArray> targets = scatterTargetsOf(stmt);
  if (targets.empty()) {
    loop.reason = whyNoScatter(stmt, symbols);
    return loop;
  }
  loop.reason = "it scatters";
  for (auto [position, target] : llvm::enumerate(targets))
    loop.reason += concat(position == 0 ? "" : " and", " into ", symbols[target.array].name,
                          " with ", nameOf(target.op));
  if (keepsOrder(targets, precision))
    loop.reason += ", and strict precision keeps the order";
  else
    loop.kind = LoopKind::Reduction;
  return loop;
}

/// The one loop of a block, behind any conditions. The rest goes to `before` and `after`.
static const Stmt *findLoop(const Block &block, Scatter &scatter) {
  auto loops = [](const Stmt &stmt) { return hasLoops(stmt); };
  const auto found = llvm::find_if(block, loops);
  if (llvm::count_if(block, loops) != 1)
    return nullptr;
  append(scatter.before, when(scatter.guard, Block(block.begin(), found)));
  const Block after = when(scatter.guard, Block(found + 1, block.end()));
  scatter.after.insert(scatter.after.begin(), after.begin(), after.end());
  const auto *branch = found->as<If>();
  if (!branch || !branch->otherwise.empty())
    return found->as<For>() ? &*found : nullptr;
  scatter.guard = asBoolean(scatter.guard) == true
                      ? branch->condition
                      : cond(scatter.guard, branch->condition, boolean(false));
  return findLoop(branch->then, scatter);
}

static IdSet arraysOf(llvm::ArrayRef<UpdatedArray> targets) {
  IdSet arrays;
  for (const UpdatedArray &target : targets)
    arrays.insert(target.array);
  return arrays;
}

static bool isContiguous(const Scatter &scatter, const Expr &var) {
  const IdSet targets = arraysOf(scatter.targets);
  return llvm::all_of(accessesOf(scatter.body), [&](const Access &access) {
    return !targets.contains(access.array) || strideOf(access.index, var) == 1;
  });
}

/// Takes `loop` and those that are perfectly nested in it, as far as they may run in any order.
static void takeLoops(For loop, Scatter &scatter) {
  const bool goesOn = loop.locals.empty() && (scatter.loops.empty() || loop.staticExtent());
  scatter.body = std::exchange(loop.body, {});
  scatter.locals = std::exchange(loop.locals, {});
  scatter.loops.push_back(std::move(loop));
  const For *inner = goesOn ? only<For>(scatter.body) : nullptr;
  if (!inner || !(carriedArrays(scatter.body[0]) - arraysOf(scatter.targets)).empty())
    return;
  if (inner->kind != LoopKind::Parallel || inner->staticExtent() != extentOf(inner->var) ||
      !isContiguous(scatter, inner->var))
    return takeLoops(*inner, scatter);
  scatter.column = inner->var;
  scatter.locals = inner->locals;
  scatter.body = Block(inner->body);
}

/// The nest's last loop goes innermost if it suits vectors there.
static void takePoints(const Nest &nest, Scatter &scatter) {
  scatter.points = nest.loops;
  if (nest.loops.empty() || scatter.column || !isContiguous(scatter, nest.loops.back()))
    return;
  IdSet control = scatter.guard->vars;
  for (const For &loop : scatter.loops)
    control |= loop.begin->vars | loop.end->vars;
  if (!control.contains(nest.loops.back()->id())) {
    scatter.column = nest.loops.back();
    scatter.points.pop_back();
  }
}

/// A loop that sums into one of the targets is no Reduction once that has left its private scalar.
static void unmarkReductions(Block &block, const IdSet &targets) {
  for (Stmt &stmt : block) {
    if (auto *loop = stmt.as<For>();
        loop && loop->kind == LoopKind::Reduction && effectsOf(stmt).writes.intersects(targets))
      loop->kind = LoopKind::Sequential;
    for (Block *inner : stmt.blocks())
      unmarkReductions(*inner, targets);
  }
}

std::optional<Scatter> Scatter::of(const Nest &nest, const Symbols &symbols, Precision precision) {
  Scatter scatter;
  const Stmt *found = findLoop(nest.body, scatter);
  if (!found)
    return std::nullopt;
  Stmt loop = *found;
  scatter.targets = normalizeScatter(loop);
  if (scatter.targets.empty() || keepsOrder(scatter.targets, precision))
    return std::nullopt;
  for (const ArrayId array : effectsOf(nest.body).touched() - localsOf(loop))
    if (symbols.isPrivate(array))
      scatter.passed.insert(array);
  if (!nest.loops.empty() &&
      !(scatter.before.empty() && scatter.after.empty() && scatter.passed.empty()))
    return std::nullopt;
  takeLoops(std::move(*loop.as<For>()), scatter);
  takePoints(nest, scatter);
  unmarkReductions(scatter.body, arraysOf(scatter.targets));
  return scatter;
}

double Scatter::iterations() const {
  double count =
      static_cast<double>(extentOf(points)) * static_cast<double>(column ? extentOf(column) : 1);
  for (const For &loop : loops)
    count *= typicalTrips(loop);
  return count;
}

static double storesTo(ArrayId array, const Block &block) {
  double count = 0;
  for (const Stmt &stmt : block) {
    const auto *store = stmt.as<Store>();
    count += store && store->array == array ? 1 : 0;
    for (const Block *inner : stmt.blocks())
      count += (stmt.as<For>() ? typicalTrips(*stmt.as<For>()) : 1) * storesTo(array, *inner);
  }
  return count;
}

double Scatter::updatesOf(const UpdatedArray &target) const {
  return iterations() * storesTo(target.array, body);
}

} // namespace lowtune::ir
