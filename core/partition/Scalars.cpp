#include "core/partition/Scalars.h"

#include "core/analysis/Dependence.h"
#include "core/analysis/Liveness.h"
#include "core/analysis/SparseRows.h"
#include "core/ir/Size.h"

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
      IdSet small;
      for (ArrayId array : effects.writes - inside - settled - loop->locals)
        if (symbols[array].role == BufferRole::Temporary &&
            symbols[array].bytes() <= privateBytesLimit)
          small.insert(array);
      const bool allFit = fitPrivateMemory(small | settled | loop->locals, symbols);
      for (ArrayId array : small)
        if (allFit || symbols[array].size == 1)
          makeLocal(*loop, array, symbols);
    }
    live = flowOf(stmt, symbols).liveBefore(live);
  }
}

namespace {

/// When each array was last accessed, on a pass over statements in either direction.
class Clock {
public:
  int now() const { return time; }
  void mark(const IdSet &arrays) {
    ++time;
    for (ArrayId array : arrays)
      last[array] = time;
  }
  bool markedAfter(int then, const IdSet &arrays) const {
    return llvm::any_of(arrays, [&](ArrayId array) { return last.lookup(array) > then; });
  }

private:
  int time = 0;
  llvm::DenseMap<ArrayId, int> last;
};

class Forwarder {
public:
  void forward(Block &block) {
    for (Stmt &stmt : block) {
      const IdSet written = effectsOf(stmt).writes;
      // Conditions and bounds must not come to read what their own body writes.
      if (!stmt.as<Store>())
        writes.mark(written);
      Rewriter rewriter(std::bind_front(&Forwarder::recall, this));
      for (Expr *expr : stmt.exprs())
        *expr = rewriter(*expr);
      for (Block *inner : stmt.blocks()) {
        forward(*inner);
        writes.mark(written);
      }
      writes.mark(written);
      if (const auto *store = stmt.as<Store>())
        remember(*store);
    }
  }

private:
  struct Known {
    Expr index, value;
    IdSet needs; ///< A write to one of these ends it.
    int time = 0;
  };

  void remember(const Store &store) {
    IdSet needs = store.index->reads | store.value->reads;
    if (needs.contains(store.array) || bulk.isUnwieldy(store.value))
      return;
    needs.insert(store.array);
    known[store.array] = {store.index, store.value, std::move(needs), writes.now()};
  }

  Expr recall(const Expr &expr, Rewriter &self) const {
    if (llvm::none_of(expr->reads, [&](ArrayId array) { return known.contains(array); }))
      return expr;
    const auto *load = expr.as<Load>();
    const auto found = load ? known.find(load->array) : known.end();
    if (found == known.end())
      return {};
    const auto &[index, value, needs, time] = found->second;
    return !writes.markedAfter(time, needs) && index == self(load->index) ? value : Expr();
  }

  llvm::DenseMap<ArrayId, Known> known; ///< The last store to each array.
  Clock writes;
  Bulk bulk;
};

/// The statements of a block after some point, added from the last one back.
class Sequel {
public:
  void prepend(const Stmt &stmt) {
    const Effects effects = effectsOf(stmt);
    if (const auto *store = stmt.as<Store>())
      stores[{store->array, store->index}] = reads.now();
    reads.mark(effects.reads);
    writes.mark(effects.writes);
  }

  /// Whether one of them writes the same element before anything can read it.
  bool overwrites(const Store &store) const {
    const auto next = stores.find({store.array, store.index});
    return next != stores.end() && !reads.markedAfter(next->second, {store.array}) &&
           !writes.markedAfter(next->second, store.index->reads);
  }

private:
  Clock reads, writes; ///< They run in step.
  std::map<std::pair<ArrayId, Expr>, int> stores;
};

} // namespace

void forwardStores(Block &block) { Forwarder().forward(block); }

void removeDeadStores(Block &block, const Symbols &symbols, const IdSet &liveAfter) {
  IdSet live = liveAfter;
  Block kept;
  Sequel sequel;
  for (Stmt &stmt : llvm::reverse(block)) {
    if (const auto *store = stmt.as<Store>()) {
      if (!live.contains(store->array) ||
          store->value == symbols.load(store->array, store->index) || sequel.overwrites(*store))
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
    sequel.prepend(stmt);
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
        // A sparse row is left to exposeReductions, which mostly needs no test for an empty one.
        if (!owned && (!alwaysWrites(loop->body, array, element) || SparseRow::of(*loop)))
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
