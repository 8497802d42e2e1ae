#include "core/analysis/Recurrence.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Reduction.h"
#include "core/ir/Size.h"

namespace lowtune::ir {
namespace {

/// Runs statements without loops on symbols.
class Execution {
public:
  explicit Execution(const Symbols &symbols) : symbols(&symbols) {}

  void run(const Block &block) {
    for (const Stmt &stmt : block) {
      const auto *store = stmt.as<Store>();
      if (const auto *branch = stmt.as<If>())
        runBranch(*branch);
      else if (store && isScalar(store->array, *symbols))
        set(store->array, valueOf(store->value));
      else
        lost |= effectsOf(stmt).writes;
    }
  }

  /// In terms of what arrays held at the start; empty where that is not known.
  Expr valueOf(const Expr &root) const {
    if (root->reads.intersects(lost))
      return {};
    return Rewriter([&](const Expr &expr, Rewriter &) {
      const auto *read = expr.as<Load>();
      return read && values.contains(read->array) ? values.at(read->array) : Expr();
    })(root);
  }

private:
  void set(ArrayId scalar, const Expr &value) {
    lost -= {scalar};
    if (value && !Bulk().isUnwieldy(value))
      values[scalar] = value;
    else
      lost.insert(scalar);
  }

  void runBranch(const If &branch) {
    const Expr condition = valueOf(branch.condition);
    Execution then = *this, otherwise = *this;
    then.run(branch.then);
    otherwise.run(branch.otherwise);
    lost = then.lost | otherwise.lost;
    for (ArrayId array : effectsOf(branch.then).writes | effectsOf(branch.otherwise).writes) {
      if (lost.contains(array))
        continue;
      const Expr old = symbols->load(array);
      set(array, condition ? cond(condition, then.valueOf(old), otherwise.valueOf(old)) : Expr());
    }
  }

  const Symbols *symbols;
  Updates values;
  IdSet lost;
};

/// Erases the stores to `erased`, and adds to it the locals that are made of them.
void eraseStores(Block &block, IdSet &erased, const IdSet &locals, bool isTainted = false) {
  llvm::erase_if(block, [&](Stmt &stmt) {
    const bool depends = isTainted || llvm::any_of(stmt.exprs(), [&](const Expr *expr) {
                           return (*expr)->reads.intersects(erased);
                         });
    for (Block *inner : stmt.blocks())
      eraseStores(*inner, erased, locals, depends);
    const auto *store = stmt.as<Store>();
    if (store && depends && locals.contains(store->array))
      erased.insert(store->array);
    return store ? erased.contains(store->array) : stmt.as<If>() && effectsOf(stmt).writes.empty();
  });
}

/// Nothing where the rest of the block reads the scalars.
std::optional<Block> withoutScalars(Block block, IdSet scalars, const IdSet &locals) {
  eraseStores(block, scalars, locals);
  return effectsOf(block).reads.intersects(scalars) ? std::nullopt
                                                    : std::optional(std::move(block));
}

std::optional<Scan> scanByOp(ArrayId array, const Expr &update, const IdSet &state,
                             const Symbols &symbols) {
  const Block step{Store{array, 0, update}};
  const std::optional<Accumulator> sum = accumulatorIn(step, array, symbols);
  if (!sum || update->type.element == Scalar::I1 || update->reads.intersects(state - IdSet{array}))
    return std::nullopt;
  const Block alone = replace(step, symbols.load(array), sum->identity);
  return Scan{array, sum->op, sum->identity, only<Store>(alone)->value};
}

/// A comparison is associative if it passes over NaNs.
std::optional<Scan> scanByComparison(const Selection &selection) {
  const Selection::Choice *choice = selection.choiceOfKey();
  if (selection.updates.size() > 1 || selection.mayRunInOrder())
    return std::nullopt;
  Scan scan{.array = selection.key,
            .op = selection.op,
            .identity = identityOf(selection.op, selection.term->type.element)};
  if (choice)
    scan.comparison = selection;
  scan.term = cond(selection.guard, scan.combine(scan.identity, selection.term), scan.identity);
  return scan;
}

/// The values that a selection evaluates again after the loop.
IdSet readsOfReplay(const Selection &selection) {
  IdSet reads;
  for (const Selection::Choice &choice : selection.choices)
    reads |= choice.onTie->reads | (choice.array == selection.key ? IdSet() : choice.value->reads);
  if (selection.mayRunInOrder())
    for (const auto &[array, update] : selection.updates)
      reads |= update->reads;
  return reads - selection.arrays();
}

class Finder {
public:
  Finder(const For &loop, const Symbols &symbols, IdSet state)
      : symbols(symbols), state(std::move(state)), locals(loop.locals | localsOf(loop.body)),
        written(effectsOf(loop.body).writes) {
    const Block *body = &loop.body;
    found.loops = {loop.var};
    for (const For *inner = only<For>(*body);
         inner && inner->staticExtent() == extentOf(inner->var); inner = only<For>(*body)) {
      found.loops.push_back(inner->var);
      body = &inner->body;
    }
    const auto tail =
        llvm::find_if(llvm::reverse(*body), [](const Stmt &stmt) { return hasLoops(stmt); }).base();
    found.head.assign(body->begin(), tail);
    found.rest.assign(tail, body->end());
  }

  Recurrences run() && {
    if (findUpdates()) {
      for (ArrayId array : state)
        if (!found.obstacle && !found.arrays().contains(array))
          addSelection(array);
      for (ArrayId array : state - found.arrays())
        if (!found.obstacle)
          addScan(array);
    }
    if (!found.obstacle && !found.scans.empty() && found.loops.size() > 1)
      found.obstacle = found.scans.front().array;
    return std::move(found);
  }

private:
  void refuse(ArrayId array, std::string how) {
    found.obstacle = array;
    found.how = std::move(how);
  }

  bool findUpdates() {
    Execution execution(symbols);
    const bool isSmall = sizeOf(found.rest) <= kernelSizeLimit;
    if (isSmall)
      execution.run(found.rest);
    IdSet unknown;
    for (ArrayId array : effectsOf(found.rest).writes - state)
      if (isScalar(array, symbols))
        unknown.insert(array);
    unknown -= effectsOf(found.head).writes & locals;
    for (ArrayId array : state) {
      const Expr update = updates[array] = execution.valueOf(symbols.load(array));
      if (!isSmall || !update || update->reads.intersects(unknown) ||
          effectsOf(found.head).touched().contains(array))
        found.obstacle = array;
    }
    return !found.obstacle;
  }

  void addSelection(ArrayId key) {
    const std::optional<Selection> selection = Selection::of(key, updates, found.loops);
    if (!selection ||
        (selection->updates.size() == 1 && scanByOp(key, updates.at(key), state, symbols)))
      return;
    IdSet scalarLocals;
    for (ArrayId local : locals)
      if (isScalar(local, symbols))
        scalarLocals.insert(local);
    std::optional<Block> rest = withoutScalars(found.rest, selection->arrays(), scalarLocals);
    if (!rest) {
      if (const std::optional<Scan> scan = scanByComparison(*selection))
        return found.scans.push_back(*scan);
      return refuse(key,
                    selection->updates.size() > 1
                        ? "each step of a search for an extreme and its position is used"
                        : "each step of a comparison is used, and a NaN makes the order matter");
    }
    const IdSet changed = written - locals;
    if (found.readAgain(*selection).intersects(changed) ||
        effectsOf(found.headFor(*selection)).writes.intersects(changed))
      return refuse(key,
                    "a search for an extreme would have to read again what the loop overwrites");
    found.rest = std::move(*rest);
    found.selections.push_back(*selection);
  }

  void addScan(ArrayId array) {
    const Expr &update = updates.at(array);
    if (const std::optional<Scan> scan = scanByOp(array, update, state, symbols))
      return found.scans.push_back(*scan);
    const bool compares = (update.is<Cond>() || update.is(Opcode::Select)) &&
                          update.operands().front()->reads.contains(array);
    refuse(array, compares ? "it is chosen by a comparison that finds no minimum or maximum" : "");
  }

  const Symbols &symbols;
  const IdSet state, locals, written;
  Updates updates;
  Recurrences found;
};

} // namespace

Expr Scan::combine(const Expr &earlier, const Expr &later) const {
  if (!comparison)
    return binary(op, earlier, later);
  const bool takesTies = comparison->choiceOfKey()->end == Selection::End::Last;
  return select(comparison->isBetter(later, earlier, takesTies), later, earlier);
}

IdSet Recurrences::arrays() const {
  IdSet all;
  for (const Selection &selection : selections)
    all |= selection.arrays();
  for (const Scan &scan : scans)
    all.insert(scan.array);
  return all;
}

Block Recurrences::headFor(const Selection &selection) const {
  return readsOfReplay(selection).intersects(effectsOf(head).writes) ? head : Block();
}

IdSet Recurrences::readAgain(const Selection &selection) const {
  return readsOfReplay(selection) | effectsOf(headFor(selection)).reads;
}

Recurrences recurrencesOf(const For &loop, const Symbols &symbols) {
  if (loop.kind == LoopKind::Parallel)
    return {};
  const IdSet written = effectsOf(loop.body).writes;
  IdSet scalars;
  for (ArrayId array : written - loop.locals - localsOf(loop.body))
    if (isScalar(array, symbols) && !accumulatorIn(loop.body, array, symbols))
      scalars.insert(array);
  if (scalars.empty())
    return {};
  const IdSet state = Dependences(loop).carriedBy(loop.var, written - scalars);
  return state.empty() ? Recurrences() : Finder(loop, symbols, state).run();
}

} // namespace lowtune::ir
