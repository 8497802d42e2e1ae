// From a kernel with an inner product, the values are followed to the next such kernel. All on the
// way are cut into rows, one for each point of the last that is not a channel:
//
//   nest i, j { s[i, j] = q[i] . k[j] }            nest i {
//   nest i    { w[i, :] = softmax(s[i, :]) }  =>     for j { s[j] = q[i] . k[j] }
//   nest i, e { o[i, e] = w[i] . v[:, e] }           w[:] = softmax(s[:])
//                                                    for e { o[i, e] = w . v[:, e] } }
//
// The result is kept only if it is attention.
#include "core/partition/FuseAttention.h"

#include "core/analysis/Access.h"
#include "core/analysis/Attention.h"

#include "core/analysis/Liveness.h"
#include "core/ir/Size.h"
#include "core/partition/DeadCycles.h"
#include "core/partition/Formulas.h"
#include "core/partition/Scalars.h"

namespace lowtune::ir {
namespace {

/// The plain loops keep a query's rows on the stack, which allows some 170,000 keys.
constexpr int64_t mostRowBytes = 2 << 20;
/// How far past the first product the second is looked for.
constexpr std::size_t longestSearch = 32;

/// The one loop of a kernel, if all that it does is to add up products.
const For *innerProductOf(const Stmt &step) {
  const Nest *nest = step.as<Nest>();
  const For *loop = nest && nest->body.size() > 2 ? nest->body[1].as<For>() : nullptr;
  const Store *store = loop ? only<Store>(loop->body) : nullptr;
  if (!store || !store->value.is(Opcode::AddF) ||
      hasLoops(llvm::ArrayRef(nest->body).drop_front(2)))
    return nullptr;
  return llvm::any_of(store->value.operands(), [](const Expr &e) { return e.is(Opcode::MulF); })
             ? loop
             : nullptr;
}

For loopOver(const Expr &var, Block body, const Nest &source) {
  return {.var = var,
          .begin = 0,
          .end = extentOf(var),
          .body = std::move(body),
          .location = source.locations.empty() ? "" : source.locations.back()};
}

/// Builds the fused nest. `inner` are the arrays that pass between its parts.
class RowFusion {
public:
  RowFusion(const IdSet &inner, Symbols &symbols) : inner(inner), symbols(symbols) {}

  std::optional<Nest> fuse(llvm::ArrayRef<const Nest *> chain) {
    std::optional<Nest> fused = byChannels(*chain.back());
    if (!fused)
      return std::nullopt;
    Block body;
    for (const Nest *nest : chain.drop_back()) {
      std::optional<Block> part = rowOf(*nest);
      if (!part)
        return std::nullopt;
      append(body, std::move(*part));
    }
    append(body, std::move(fused->body));
    if (!privatizeRows(body, idsOf(fused->loops)) || hasSprawlingIndex(body))
      return std::nullopt;
    fused->body = std::move(body);
    return fused;
  }

private:
  /// The second product, with the loops that its weights do not vary with inside. Finds `row`.
  std::optional<Nest> byChannels(const Nest &last) {
    const std::vector<Access> accesses = accessesOf(last.body[1]);
    const auto weights =
        llvm::find_if(accesses, [&](const Access &access) { return inner.contains(access.array); });
    if (weights == accesses.end() || strideOf(weights->index, weights->loops[0]) != 1)
      return std::nullopt;
    keys = extentOf(weights->loops[0]);
    const Expr first = weights->index - weights->loops[0];
    row = first / keys;
    Nest nest;
    std::vector<Expr> channels;
    for (auto [var, location] : llvm::zip_equal(last.loops, last.locations)) {
      (row->vars.contains(var->id()) ? nest.loops : channels).push_back(var);
      if (row->vars.contains(var->id()))
        nest.locations.push_back(location);
    }
    rows = extentOf(nest.loops);
    if (channels.empty() || keys < 2 || !isMultipleOf(first, keys) ||
        symbols[weights->array].size != rows * keys)
      return std::nullopt;
    const Expr channel = symbols.addVariable({0, extentOf(channels) - 1});
    nest.body = {loopOver(channel, substitute(last.body, unflatten(channels, channel)), last)};
    return nest;
  }

  /// What a kernel does for `row`: one point, or a loop over the keys.
  std::optional<Block> rowOf(const Nest &nest) {
    const bool byKeys = extentOf(nest.loops) == rows * keys;
    if (!byKeys && extentOf(nest.loops) != rows)
      return std::nullopt;
    for (const Access &access : accessesOf(nest.body)) {
      const std::optional<Layout> layout = access.isWrite && inner.contains(access.array)
                                               ? Layout::of(access.index, nest.loops)
                                               : std::nullopt;
      if (!layout || layout->digits.size() != nest.loops.size())
        continue;
      const Expr first = row * (symbols[access.array].size / rows);
      if (!byKeys)
        return substitute(nest.body, layout->invert(first));
      const Expr key = symbols.addVariable({0, keys - 1});
      return Block{loopOver(key, substitute(nest.body, layout->invert(first + key)), nest)};
    }
    return std::nullopt;
  }

  /// Whether every access to the inner arrays stays within `row`, which then becomes private.
  bool privatizeRows(Block &body, const IdSet &points) {
    std::map<ArrayId, ArrayId> copies;
    int64_t bytes = 0;
    for (const ArrayId array : inner) {
      const ArrayId copy = copies[array] = symbols.addTemporary(
          symbols[array].element, ceilDiv(symbols[array].size, rows), Memory::Private);
      bytes += symbols[copy].bytes();
    }
    bool fits = bytes <= mostRowBytes && llvm::all_of(inner, [&](ArrayId array) {
                  return symbols[array].size == rows || symbols[array].size == rows * keys;
                });
    body = redirect(std::move(body), [&](ArrayId array, const Expr &index) {
      const auto copy = copies.find(array);
      if (copy == copies.end())
        return std::optional<std::pair<ArrayId, Expr>>();
      const int64_t size = symbols[copy->second].size;
      const Expr within = index - row * size;
      fits &= !within->vars.intersects(points) && IntRange{0, size - 1}.contains(within->range);
      return std::optional(std::pair(copy->second, within));
    });
    return fits;
  }

  const IdSet &inner;
  Symbols &symbols;
  Expr row; ///< Its number, from the loops of the fused nest.
  int64_t rows = 1, keys = 1;
};

/// How many kernels of the whole program touch each array.
using Users = llvm::DenseMap<ArrayId, int64_t>;

class Fuser {
public:
  Fuser(Block &steps, Symbols &symbols, const IdSet &liveAfter, const Users &users)
      : steps(steps), symbols(symbols), liveAfter(liveAfter), users(users) {
    for (const Stmt &step : steps)
      effects.push_back(effectsOf(step));
  }

  void run() {
    const std::size_t before = steps.size();
    for (std::size_t first = 0; first < steps.size();)
      if (!innerProductOf(steps[first]) || !fuseFrom(first))
        ++first;
    if (steps.size() < before)
      removeDeadStores(steps, symbols, liveAfter);
  }

private:
  /// The steps from `first` to the next product that its values reach; empty where there is none,
  /// or where they cannot all move down to that one.
  std::vector<std::size_t> chainFrom(std::size_t first, IdSet &inner) const {
    std::vector<std::size_t> chain;
    Effects moved;
    for (std::size_t at = first; at < std::min(steps.size(), first + longestSearch); ++at) {
      if (at > first && !effects[at].touched().intersects(inner)) {
        if (moved.conflictsWith(effects[at]))
          return {};
        continue;
      }
      if (!steps[at].as<Nest>())
        return {};
      chain.push_back(at);
      if (at > first && innerProductOf(steps[at]))
        return chain;
      for (const ArrayId array : effects[at].writes)
        if (!symbols.isPrivate(array))
          inner.insert(array);
      moved = {moved.reads | effects[at].reads, inner};
    }
    return {};
  }

  bool isReadAfter(llvm::ArrayRef<std::size_t> chain, const IdSet &inner) const {
    // In a host loop, a row that its own kernel reads back counts as live throughout.
    IdSet arrays;
    for (const ArrayId array : inner)
      if (symbols[array].role != BufferRole::Temporary ||
          users.lookup(array) > llvm::count_if(chain, [&](std::size_t at) {
            return effects[at].touched().contains(array);
          }))
        arrays.insert(array);
    for (std::size_t at = chain.back() + 1; at < steps.size(); ++at) {
      if (!effects[at].touched().intersects(arrays))
        continue;
      const Flow flow = flowOf(steps[at], symbols);
      if (flow.exposed.intersects(arrays))
        return true;
      arrays -= flow.covered;
    }
    return arrays.intersects(liveAfter);
  }

  bool hasExponential(std::size_t at) const {
    bool found = false;
    walkExprs(steps[at], [&](const Expr &expr) { found |= expr.is(Opcode::Exp); });
    return found;
  }

  bool fuseFrom(std::size_t first) {
    IdSet inner;
    const std::vector<std::size_t> chain = chainFrom(first, inner);
    if (chain.size() < 3 || llvm::none_of(chain, [&](auto at) { return hasExponential(at); }) ||
        effects[chain.back()].writes.intersects(inner) || isReadAfter(chain, inner))
      return false;
    std::vector<const Nest *> nests;
    nests.reserve(chain.size());
    for (const std::size_t at : chain)
      nests.push_back(steps[at].as<Nest>());
    std::optional<Nest> fused = RowFusion(inner, symbols).fuse(nests);
    if (!fused)
      return false;
    removeDeadCycles(fused->body, symbols);
    const Stmt channels = fused->body.back();
    fused->body.pop_back();
    fused->body = inlineFormulas(std::move(fused->body),
                                 llvm::ArrayRef(steps).take_front(chain.back()), symbols);
    fused->body.push_back(channels);
    // It also holds the kernel's output apart from its operands, so the rows are independent.
    if (!Attention::of(*fused, symbols))
      return false;
    steps[chain.back()] = std::move(*fused);
    effects[chain.back()] = effectsOf(steps[chain.back()]);
    for (const std::size_t at : llvm::drop_begin(llvm::reverse(chain))) {
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(at));
      effects.erase(effects.begin() + static_cast<std::ptrdiff_t>(at));
    }
    return true;
  }

  Block &steps;
  Symbols &symbols;
  const IdSet &liveAfter;
  const Users &users;
  std::vector<Effects> effects;
};

void fuseIn(Block &steps, Symbols &symbols, const IdSet &liveAfter, const Users &users) {
  if (llvm::any_of(steps, [](const Stmt &step) { return !step.as<Nest>(); })) {
    IdSet live = liveAfter;
    for (Stmt &step : llvm::reverse(steps)) {
      if (!step.as<Nest>())
        fuseIn(*step.blocks().front(), symbols, liveInside(step, live, symbols), users);
      live = flowOf(step, symbols).liveBefore(live);
    }
  }
  Fuser(steps, symbols, liveAfter, users).run();
}

} // namespace

void fuseAttention(Function &program) {
  Users users;
  walk(program.body, [&](const Stmt &stmt) {
    for (const ArrayId array : stmt.as<Nest>() ? effectsOf(stmt).touched() : IdSet())
      ++users[array];
  });
  fuseIn(program.body, program.symbols, liveAtExit(program.symbols), users);
}

} // namespace lowtune::ir
