// Fusion by substitution: padding, element-wise producers and dequantisation.
#include "core/analysis/Access.h"
#include "core/analysis/Liveness.h"
#include "core/ir/Size.h"
#include "core/partition/Fusion.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

namespace lowtune::ir {
namespace {

/// A kernel that stores one expression to a distinct element at each point.
struct Map {
  Store store;
  Layout layout;

  static std::optional<Map> of(const Stmt &step) {
    const auto *nest = step.as<Nest>();
    const Store *store = nest ? only<Store>(nest->body) : nullptr;
    if (!store || store->value->reads.contains(store->array))
      return std::nullopt;
    const std::optional<Layout> layout = Layout::of(store->index, nest->loops);
    if (!layout || layout->digits.size() != nest->loops.size() || layout->index() != store->index)
      return std::nullopt;
    return Map{*store, *layout};
  }
};

/// The value of the fill's point once the copy has run; empty where the copy is no box within it.
Expr paddedValue(const Map &fill, const Map &copy) {
  Substitution point;
  llvm::SmallVector<Expr> inside;
  int64_t offset = copy.layout.offset;
  for (const auto &[var, stride] : llvm::reverse(fill.layout.digits)) {
    const int64_t low = offset / stride;
    offset %= stride;
    int64_t extent = 1;
    for (const Layout::Digit &digit : copy.layout.digits) {
      if (digit.stride == stride) {
        point[digit.var->id()] = var - low;
        extent = extentOf(digit.var);
      }
    }
    if (low < 0 || low + extent > extentOf(var))
      return {};
    inside.append({nonNegative(var - low), less(var, low + extent)});
  }
  if (point.size() != copy.layout.digits.size())
    return {};
  return cond(allOf(inside), substitute(copy.store.value, point), fill.store.value);
}

bool isCopy(const Expr &value, bool conditional) {
  if (const auto *cond = value.as<Cond>())
    return conditional && cond->condition->reads.empty() && isCopy(cond->then, true) &&
           isCopy(cond->otherwise, true);
  if (value.is(Opcode::ExtF) || value.is(Opcode::ExtSI) || value.is(Opcode::ExtUI))
    return isCopy(value.as<Op>()->args[0], conditional);
  const auto *load = value.as<Load>();
  return value.is<Const>() || (load && load->index->reads.empty());
}

/// Whether it takes a few instructions: conversions, shifts, a scale and a zero point.
bool isCheap(const Expr &value) {
  using enum Opcode;
  constexpr int mostOps = 16;
  int ops = 0;
  bool cheap = true;
  walk(value, [&](const Expr &expr) {
    if (const auto *op = expr.as<Op>())
      cheap &= ++ops <= mostOps &&
               llvm::is_contained({AddF,   SubF,  MulF,  AddI,   SubI,   MulI,  AndI,   OrI,
                                   XOrI,   ShLI,  ShRSI, ShRUI,  MinUI,  CmpI,  Select, ExtF,
                                   TruncF, ExtSI, ExtUI, TruncI, SIToFP, UIToFP},
                                  op->opcode);
    return cheap &= !expr.is<ToIndex>() && !expr.is<Cond>();
  });
  return cheap;
}

/// Whether the loops inside a kernel meet an element of the array in several places, as windows do.
bool readsWindows(const Stmt &kernel, ArrayId array, const Symbols &symbols) {
  return llvm::any_of(accessesOf(kernel), [&](Access access) {
    llvm::erase_if(access.loops,
                   [&](const Expr &var) { return !access.index->vars.contains(var->id()); });
    return access.array == array && extentOf(access.loops) > symbols[array].size;
  });
}

/// The nest with the producer's expression in place of the loads that come before any write.
Nest withInlined(Nest nest, const Map &producer) {
  const ArrayId array = producer.store.array;
  Rewriter inliner([&](const Expr &expr, Rewriter &self) -> Expr {
    if (!expr->reads.contains(array))
      return expr;
    if (!isLoadOf(expr, array))
      return {};
    return substitute(producer.store.value, producer.layout.invert(self(expr.as<Load>()->index)));
  });
  Block body;
  bool overwritten = false;
  for (Stmt &stmt : nest.body) {
    const bool writes = effectsOf(stmt).writes.contains(array);
    const bool readsFirst = !overwritten && (!writes || stmt.as<Store>());
    overwritten |= writes;
    append(body, readsFirst ? rewrite({std::move(stmt)}, inliner) : Block{std::move(stmt)});
  }
  nest.body = std::move(body);
  return nest;
}

class Inliner {
public:
  Inliner(Block &steps, const Symbols &symbols, const IdSet &liveAfter, Inlining what)
      : steps(steps), symbols(symbols), liveAfter(liveAfter), what(what) {
    effects.resize(steps.size());
    for (std::size_t at = 0; at < steps.size(); ++at)
      noteEffects(at);
    for (const Effects &step : effects)
      written.insert(step.writes.begin(), step.writes.end());
  }

  /// Inlines the step into all of its consumers or, unless it stores a constant, into none.
  void tryInline(std::size_t at);

private:
  bool dequantizes(const Map &producer) const;
  bool pays(const Map &producer, const Stmt &before, const Nest &after, int64_t &evaluations) const;

  void noteEffects(std::size_t at) {
    effects[at] = effectsOf(steps[at]);
    for (ArrayId array : effects[at].touched())
      lastUser[array] = std::max(lastUser[array], at);
  }

  Block &steps;
  const Symbols &symbols;
  const IdSet &liveAfter;
  Inlining what;
  std::vector<Effects> effects;
  llvm::DenseSet<ArrayId> written;
  llvm::DenseMap<ArrayId, std::size_t> lastUser; ///< No later step touches the array.
};

/// A kernel that was written past the limit may still take what leaves it no larger.
bool outgrowsLimits(const Nest &before, const Nest &after) {
  if (hasSprawlingIndex(after.body))
    return true;
  if (sizeOf(after.body) <= kernelSizeLimit)
    return false;
  const int64_t size = sizeOf(before.body, unbounded);
  return sizeOf(after.body, size) > size;
}

/// Whether it widens weights of a byte or less, so that what it writes is larger than all it reads.
bool Inliner::dequantizes(const Map &producer) const {
  int64_t bytes = 0;
  bool hasWeights = false;
  for (ArrayId id : producer.store.value->reads) {
    const Array &array = symbols[id];
    bytes += array.bytes();
    hasWeights |= bitWidth(array.element) == 8 && !written.contains(id);
  }
  return hasWeights && bytes < symbols[producer.store.array].bytes() &&
         isCheap(producer.store.value);
}

bool Inliner::pays(const Map &producer, const Stmt &before, const Nest &after,
                   int64_t &evaluations) const {
  const Expr &value = producer.store.value;
  if (dequantizes(producer) &&
      !(hasLoops(after.body) && readsWindows(before, producer.store.array, symbols)))
    return !outgrowsLimits(*before.as<Nest>(), after);
  // Divisions in the subscripts of a loop cost more than the copy that they would save.
  if (hasLoops(after.body) && divisionsIn(after.body) > divisionsIn(before.as<Nest>()->body))
    return false;
  if (outgrowsLimits(*before.as<Nest>(), after))
    return false;
  if (isCopy(value, false))
    return true;
  if (what == Inlining::Copies)
    return false;

  if (isCopy(value, true))
    return true;
  for (const Access &access : accessesOf(before))
    if (access.array == producer.store.array && !access.isWrite)
      evaluations = std::min(unbounded / 2, evaluations + extentOf(access.loops));
  return evaluations <= symbols[producer.store.array].size;
}

void Inliner::tryInline(std::size_t at) {
  const std::optional<Map> producer = Map::of(steps[at]);
  if (!producer || !producer->layout.covers(symbols[producer->store.array].size))
    return;
  const ArrayId array = producer->store.array;
  const Expr &value = producer->store.value;
  if (what == Inlining::Copies && !isCopy(value, false) && !dequantizes(*producer))
    return;

  std::vector<std::pair<std::size_t, Nest>> rewritten;
  bool needed = liveAfter.contains(array), stale = false;
  int64_t evaluations = 0;
  const std::size_t last = lastUser.lookup(array);
  for (std::size_t next = at + 1; next <= last; ++next) {
    stale |= effects[next].writes.intersects(value->reads);
    if (!effects[next].reads.contains(array) && !effects[next].writes.contains(array))
      continue;
    Stmt consumer = steps[next];
    if (const auto *nest = consumer.as<Nest>(); nest && !stale) {
      Nest changed = withInlined(*nest, *producer);
      if (pays(*producer, consumer, changed, evaluations))
        consumer = rewritten.emplace_back(next, std::move(changed)).second;
    }
    const Flow flow = flowOf(consumer, symbols);
    if (flow.exposed.contains(array) || effects[next].writes.contains(array)) {
      needed = flow.exposed.contains(array) || !flow.covered.contains(array);
      break;
    }
  }
  if (needed && !value.is<Const>())
    return;
  for (auto &[position, nest] : rewritten) {
    steps[position] = std::move(nest);
    noteEffects(position);
  }
}

} // namespace

void mergePadding(Block &steps, const Symbols &symbols) {
  for (std::size_t at = 0; at < steps.size(); ++at) {
    const std::optional<Map> fill = Map::of(steps[at]);
    if (!fill || !fill->store.value->reads.empty() ||
        !fill->layout.covers(symbols[fill->store.array].size))
      continue;
    const auto user = std::find_if(steps.begin() + at + 1, steps.end(), [&](const Stmt &step) {
      return effectsOf(step).touched().contains(fill->store.array);
    });
    const std::optional<Map> copy = user == steps.end() ? std::nullopt : Map::of(*user);
    if (!copy || copy->store.array != fill->store.array || copy->layout.digits.empty())
      continue;
    if (const Expr value = paddedValue(*fill, *copy)) {
      Nest padded = *steps[at].as<Nest>();
      padded.body = {Store{.array = fill->store.array,
                           .index = fill->store.index,
                           .value = value,
                           .origin = copy->store.origin}};
      *user = std::move(padded);
    }
  }
}

void inlineProducers(Block &steps, const Symbols &symbols, const IdSet &liveAfter, Inlining what) {
  Inliner inliner(steps, symbols, liveAfter, what);
  for (std::size_t at = 0; at < steps.size(); ++at)
    inliner.tryInline(at);
}

} // namespace lowtune::ir
