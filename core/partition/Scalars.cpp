#include "core/partition/Scalars.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Liveness.h"

#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {

Block splitIntoScalars(Block program, Symbols &symbols) {
  constexpr int64_t small = 64;
  IdSet whole;
  for (const Access &access : accessesOf(program)) {
    const Array &array = symbols[access.array];
    if (!asConstant(access.index) || array.role != BufferRole::Temporary ||
        array.memory != Memory::Global || array.size == 1 || array.size > small)
      whole.insert(access.array);
  }
  whole |= localsOf(program);
  std::map<std::pair<ArrayId, Expr>, ArrayId> scalars;
  return redirect(std::move(program),
                  [&](ArrayId array, const Expr &index) -> std::optional<std::pair<ArrayId, Expr>> {
                    if (whole.contains(array))
                      return std::nullopt;
                    const auto [entry, isNew] = scalars.try_emplace({array, index});
                    if (isNew)
                      entry->second = symbols.addTemporary(symbols[array].element, 1,
                                                           Memory::Global, symbols[array].name);
                    return std::pair(entry->second, Expr(0));
                  });
}

/// Renames `array` within the loop, so that its other uses no longer meet this one.
static void makeLocal(For &loop, ArrayId array, Symbols &symbols) {
  Array copy = symbols[array];
  copy.memory = Memory::Private;
  const ArrayId local = symbols.add(std::move(copy));
  loop.body = redirect(std::move(loop.body), [&](ArrayId id, const Expr &index) {
    return id == array ? std::optional(std::pair(local, index)) : std::nullopt;
  });
  loop.locals -= {array};
  loop.locals.insert(local);
}

void privatize(Block &block, Symbols &symbols, const IdSet &liveAfter) {
  IdSet live = liveAfter;
  for (Stmt &stmt : llvm::reverse(block)) {
    const IdSet inside = liveInside(stmt, live, symbols);
    for (Block *inner : stmt.blocks())
      privatize(*inner, symbols, inside);
    if (auto *loop = stmt.as<For>()) {
      IdSet settled;
      walk(loop->body, [&](const Stmt &nested) {
        if (const auto *inner = nested.as<For>())
          settled |= inner->locals;
      });
      const Effects effects = effectsOf(loop->body);
      loop->locals = loop->locals & effects.touched();
      for (ArrayId array : effects.writes - inside - settled - loop->locals)
        if (symbols[array].role == BufferRole::Temporary &&
            symbols[array].bytes() <= privateBytesLimit)
          makeLocal(*loop, array, symbols);
    }
    live = flowOf(stmt, symbols).liveBefore(live);
  }
}

static void forward(Block &block, std::vector<Store> known) {
  auto forget = [&](const IdSet &written) {
    llvm::erase_if(known, [&](const Store &store) {
      return written.contains(store.array) || store.index->reads.intersects(written) ||
             store.value->reads.intersects(written);
    });
  };
  for (Stmt &stmt : block) {
    const IdSet written = effectsOf(stmt).writes;
    // Conditions and bounds must not come to read what their own body writes.
    if (!stmt.as<Store>())
      forget(written);
    Rewriter recall([&](const Expr &expr, Rewriter &self) -> Expr {
      if (expr->reads.empty())
        return expr;
      if (const auto *load = expr.as<Load>())
        for (const Store &store : known)
          if (store.array == load->array && store.index == self(load->index))
            return store.value;
      return {};
    });
    for (Expr *expr : stmt.exprs())
      *expr = recall(*expr);
    for (Block *inner : stmt.blocks())
      forward(*inner, known);
    forget(written);
    if (const auto *store = stmt.as<Store>())
      if (!(store->index->reads | store->value->reads).contains(store->array))
        known.push_back(*store);
  }
}

void forwardStores(Block &block) { forward(block, {}); }

/// Whether a later store of the block writes the same element before anything can read it.
static bool isOverwritten(const Store &store, const Block &laterReversed) {
  for (const Stmt &stmt : llvm::reverse(laterReversed)) {
    const Effects effects = effectsOf(stmt);
    if (effects.reads.contains(store.array) || effects.writes.intersects(store.index->reads))
      return false;
    if (const auto *next = stmt.as<Store>();
        next && next->array == store.array && next->index == store.index)
      return true;
  }
  return false;
}

void removeDeadStores(Block &block, const Symbols &symbols, const IdSet &liveAfter) {
  IdSet live = liveAfter;
  Block kept;
  for (Stmt &stmt : llvm::reverse(block)) {
    if (const auto *store = stmt.as<Store>()) {
      if (!live.contains(store->array) ||
          store->value == symbols.load(store->array, store->index) || isOverwritten(*store, kept))
        continue;
    } else {
      if (!effectsOf(stmt).writes.intersects(live))
        continue;
      const IdSet inside = liveInside(stmt, live, symbols);
      for (Block *inner : stmt.blocks())
        removeDeadStores(*inner, symbols, inside);
      if (effectsOf(stmt).writes.empty())
        continue;
    }
    live = flowOf(stmt, symbols).liveBefore(live);
    kept.push_back(std::move(stmt));
  }
  block.assign(std::make_move_iterator(kept.rbegin()), std::make_move_iterator(kept.rend()));
}

/// for k { if c { ... } }  =>  if c { for k { ... } }, for the parts of c that do not involve k.
static Block unswitch(Block block, const Symbols &symbols) {
  Block result;
  for (Stmt &stmt : block) {
    for (Block *inner : stmt.blocks())
      *inner = unswitch(std::move(*inner), symbols);
    auto *loop = stmt.as<For>();
    auto *guard = loop ? only<If>(loop->body) : nullptr;
    if (!guard || !guard->otherwise.empty()) {
      result.push_back(std::move(stmt));
      continue;
    }
    llvm::SmallVector<Expr> outside, inside;
    for (const Expr &part : conjuncts(guard->condition)) {
      const bool safe =
          loop->staticExtent() || (!mayTrap(part) && llvm::all_of(part->reads, [&](ArrayId array) {
            return symbols[array].size == 1;
          }));
      (safe && !part->vars.contains(loop->var->id()) ? outside : inside).push_back(part);
    }
    loop->body = when(allOf(inside), std::move(guard->then));
    append(result, when(allOf(outside), {std::move(stmt)}));
  }
  return result;
}

/// The index of `array`, if the loop touches one and the same element of it throughout.
static Expr fixedElement(const Stmt &loop, ArrayId array) {
  const IdSet written = effectsOf(loop).writes;
  Expr element;
  for (const Access &access : accessesOf(loop)) {
    if (access.array != array)
      continue;
    if ((element && element != access.index) ||
        access.index->vars.intersects(idsOf(access.loops)) ||
        access.index->reads.intersects(written))
      return {};
    element = access.index;
  }
  return element;
}

static bool alwaysWrites(llvm::ArrayRef<Stmt> block, ArrayId array, const Expr &element) {
  return llvm::any_of(accessesOf(block), [&](const Access &access) {
    return access.isWrite && access.unconditional && access.array == array &&
           access.index == element;
  });
}

static Block promote(const Block &block, Symbols &symbols, bool alone) {
  Block result;
  for (Stmt stmt : block) {
    Block before, after;
    Expr needed = boolean(true);
    if (auto *loop = stmt.as<For>()) {
      for (ArrayId array : effectsOf(stmt).writes &effectsOf(stmt).reads) {
        const Expr element = symbols.isPrivate(array) ? Expr() : fixedElement(stmt, array);
        if (!element)
          continue;
        // The new load and store always run, so the element must be this thread's in any case.
        const bool owned =
            (alone && IntRange{0, symbols[array].size - 1}.contains(element->range)) ||
            alwaysWrites(block, array, element);
        if (!owned && !alwaysWrites(loop->body, array, element))
          continue;
        if (!owned)
          needed = less(loop->begin, loop->end);
        const ArrayId scalar =
            symbols.addTemporary(symbols[array].element, 1, Memory::Private, symbols[array].name);
        loop->body = redirect(std::move(loop->body), [&](ArrayId id, const Expr &) {
          return id == array ? std::optional(std::pair(scalar, Expr(0))) : std::nullopt;
        });
        before.emplace_back(Store{scalar, 0, symbols.load(array, element)});
        after.emplace_back(Store{array, element, symbols.load(scalar)});
      }
    }
    for (Block *inner : stmt.blocks())
      *inner = promote(*inner, symbols, alone);
    before.push_back(std::move(stmt));
    append(before, std::move(after));
    append(result, when(needed, std::move(before)));
  }
  return result;
}

void promoteAccumulators(Nest &nest, Symbols &symbols) {
  nest.body = promote(unswitch(std::move(nest.body), symbols), symbols, nest.loops.empty());
}

} // namespace lowtune::ir
