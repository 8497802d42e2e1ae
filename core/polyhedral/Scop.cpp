#include "core/polyhedral/Scop.h"

#include "core/analysis/Access.h"
#include "core/polyhedral/Expansion.h"
#include "core/polyhedral/Limits.h"
#include "core/polyhedral/References.h"

#include "llvm/Support/SaveAndRestore.h"

namespace lowtune::polyhedral {

using namespace ir;

static constexpr int mostPartsOfDomain = 4;

const Store &Statement::result(const Symbols &symbols) const {
  auto rank = [&](const Store &store) {
    return std::pair(!symbols.isPrivate(store.array), store.index->vars.size());
  };
  const Store *best = nullptr;
  walk(body, [&](const Stmt &stmt) {
    if (const auto *store = stmt.as<Store>(); store && (!best || rank(*store) > rank(*best)))
      best = store;
  });
  return *best;
}

bool Statement::accumulates() const {
  const Store *store = only<Store>(body);
  return store && store->value->reads.contains(store->array) &&
         !((store->value->vars & idsOf(loops)) - store->index->vars).empty();
}

static double roughCount(const isl::set &domain) {
  std::vector<int64_t> extents(countOf(domain.tuple_dim()));
  for (const auto [dimension, extent] : llvm::enumerate(extents)) {
    const IntRange range =
        rangeOver(domain, coordinate(domain.space(), static_cast<int>(dimension)));
    extent = range.hi - range.lo + 1;
  }
  // Each equality ties one loop to the others.
  llvm::sort(extents);
  const std::size_t ties = equalitiesOf(domain);
  double total = 1;
  for (const int64_t extent : llvm::ArrayRef(extents).drop_front(std::min(ties, extents.size())))
    total *= static_cast<double>(extent);
  return total;
}

namespace {

class Collector {
public:
  Collector(Scop &scop, const IdSet &written) : scop(scop), written(written) {}

  /// Gives false where something is not affine.
  bool collect(const Block &block);

private:
  bool collectLoop(const For &loop);
  bool collectUnder(const Expr &condition, const Block &block);
  bool add(Block body);
  IterationSpace space() const {
    return {scop.context.get(), loops, written, scop.symbols, scop.parameters};
  }
  bool isAffine(const Expr &condition) const { return !space().setOf(condition).is_null(); }

  Scop &scop;
  const IdSet &written;
  std::vector<Expr> loops;
  std::vector<Expr> conditions; ///< With those that the bounds of the loops make.
};

bool Collector::add(Block body) {
  isl::set domain = space().pointsWhere({});
  llvm::SmallVector<Expr> onData;
  for (const Expr &condition : conditions) {
    if (isAffine(condition))
      domain = domain.intersect(space().setOf(condition));
    else
      onData.push_back(condition);
  }
  // Each statement tests these anew, which is the same: no branch writes what its condition reads.
  // An inner condition may be evaluated only where the outer ones hold.
  for (const Expr &condition : llvm::reverse(onData))
    body = when(condition, std::move(body));
  const isl::set known = contextOf(scop.context.get(), scop.parameters);
  domain = domain.intersect_params(known).detect_equalities().coalesce();
  if (!domain.is_empty() && !effectsOf(body).writes.empty())
    scop.statements.push_back(
        {loops, std::move(body), domain, static_cast<int>(scop.statements.size())});
  return scop.statements.size() <= mostStatements &&
         countOf(domain.n_basic_set()) <= mostPartsOfDomain;
}

/// A loop that counted down has come to count up from 0, with subscripts such as n - 1 - i. This
/// shifts it to end at 0, which leaves -i: the scheduler's shifts are small, and could not span n.
For withSmallOffsets(For loop) {
  const IntRange range = loop.var->range;
  if (!isBounded(range) || llvm::none_of(accessesOf(loop.body), [&](const Access &access) {
        return access.isWrite && strideOf(access.index, loop.var).value_or(0) < 0;
      }))
    return loop;
  loop.var = variable(loop.var->id(), {range.lo - range.hi, 0});
  loop.begin = loop.begin - range.hi;
  loop.end = loop.end - range.hi;
  loop.body = substitute(std::move(loop.body), {{loop.var->id(), loop.var + range.hi}});
  return loop;
}

bool Collector::collectLoop(const For &loop) {
  const llvm::SaveAndRestore outerLoops(loops), outerConditions(conditions);
  loops.push_back(loop.var);
  conditions.push_back(both(nonNegative(loop.var - loop.begin), less(loop.var, loop.end)));
  if (!isAffine(conditions.back()))
    return false;
  return loop.locals.empty() ? collect(loop.body) : add(loop.body);
}

bool Collector::collectUnder(const Expr &condition, const Block &block) {
  const llvm::SaveAndRestore outer(conditions);
  llvm::append_range(conditions, conjuncts(condition));
  return collect(block);
}

bool Collector::collect(const Block &block) {
  return llvm::all_of(block, [&](const Stmt &stmt) {
    if (const auto *loop = stmt.as<For>())
      return collectLoop(withSmallOffsets(*loop));
    // A remainder in a condition would cut the domain into stripes.
    const auto *branch = stmt.as<If>();
    if (branch && (hasLoops(stmt) || (isAffine(branch->condition) &&
                                      divisionsIn(Stmt(If{.condition = branch->condition})) == 0)))
      return collectUnder(branch->condition, branch->then) &&
             collectUnder(negation(branch->condition), branch->otherwise);
    return (branch || stmt.as<Store>()) && add({stmt});
  });
}

std::optional<Opcode> combinerOf(const Statement &statement, const Symbols &symbols,
                                 Precision precision) {
  const Store *store = only<Store>(statement.body);
  const std::optional<Accumulator> accumulator =
      store ? accumulatorOf(statement.body, {store->array, store->index}, symbols, precision)
            : std::nullopt;
  return accumulator ? std::optional(accumulator->op) : std::nullopt;
}

/// Index-set splitting. Where a load lies behind the store in some iterations and ahead of it in
/// others, as d[k, j] does beside d[i, j], dependences point both ways along that loop and no one
/// schedule suits them. So the domain is cut where the two cross: into i < k, i = k and i > k.
std::vector<isl::set> splitAtCrossings(const isl::set &domain,
                                       llvm::ArrayRef<Reference> references) {
  std::vector<isl::set> pieces{domain};
  auto cut = [&](const isl::pw_aff &stored, const isl::pw_aff &loaded) {
    const isl::set behind = loaded.lt_set(stored), ahead = loaded.gt_set(stored);
    for (const isl::set &piece : std::exchange(pieces, {})) {
      if (piece.is_disjoint(behind) || piece.is_disjoint(ahead))
        pieces.push_back(piece);
      else
        for (const isl::set &side : {behind, loaded.eq_set(stored), ahead})
          if (!piece.is_disjoint(side))
            pieces.push_back(piece.intersect(side).coalesce());
    }
  };
  for (const Reference &store : references)
    for (const Reference &load : references)
      if (store.isWrite && !load.isWrite && store.array == load.array)
        for (const auto [stored, loaded] : llvm::zip(store.subscripts, load.subscripts))
          if (pieces.size() < mostStatements && stored.isa_aff() && loaded.isa_aff())
            cut(stored, loaded);
  return pieces;
}

/// The instances of `b` that run after each instance of `a`.
isl::map precedence(const Statement &a, const Statement &b) {
  isl::map same = isl::map::from_domain_and_range(a.domain, b.domain);
  isl::map before = isl::map::empty(same.space());
  const auto shared = std::ranges::mismatch(a.loops, b.loops).in1 - a.loops.begin();
  for (int at = 0; at < shared; ++at) {
    before = before.unite(same.order_lt(isl::dim::in, at, isl::dim::out, at));
    same = same.equate(isl::dim::in, at, isl::dim::out, at);
  }
  return a.position < b.position ? before.unite(same) : before;
}

void addDependence(Scop &scop, int from, int to, llvm::ArrayRef<Reference> earlier,
                   llvm::ArrayRef<Reference> later) {
  const Statement &a = scop.statements[from], &b = scop.statements[to];
  const bool chains = from == to || (a.combiner && a.combiner == b.combiner);
  const isl::map order = precedence(a, b);
  isl::map chained = isl::map::empty(order.space()), others = chained;
  for (const Reference &x : earlier) {
    for (const Reference &y : later) {
      const bool areResults = x.isOfResult && y.isOfResult;
      // Between two results, the stores stand for the loads.
      if (x.array != y.array || !(areResults ? x.isWrite && y.isWrite : x.isWrite || y.isWrite))
        continue;
      isl::map &kind = chains && areResults ? chained : others;
      kind = kind.unite(x.elements.apply_range(y.elements.reverse()).intersect(order));
    }
  }
  others = others.coalesce();
  if (const isl::map all = others.unite(chained).coalesce(); !all.is_empty())
    scop.dependences.push_back({from, to, all, others});
}

} // namespace

std::unique_ptr<const Scop> Scop::of(const Nest &nest, const Symbols &symbols,
                                     Precision precision) {
  if (!isWithinLimits(Stmt(nest)))
    return nullptr;
  auto scop = std::make_unique<Scop>();
  scop->symbols = symbols;
  const std::optional<Block> loops =
      expandPrivates(nest, scop->symbols, precision, scop->context.get());
  if (!loops)
    return nullptr;
  const IdSet written = effectsOf(*loops).writes;
  if (!Collector(*scop, written).collect(*loops) || scop->statements.empty())
    return nullptr;

  const std::vector<std::vector<Reference>> references = referencesOf(*scop, written);
  std::size_t room = mostStatements - scop->statements.size();
  for (Statement &whole : std::exchange(scop->statements, {})) {
    // Subscripts have added parameters.
    whole.domain = whole.domain.intersect_params(contextOf(scop->context.get(), scop->parameters));
    whole.combiner = combinerOf(whole, scop->symbols, precision);
    std::vector<isl::set> pieces = splitAtCrossings(whole.domain, references[whole.position]);
    if (pieces.size() - 1 > room)
      pieces = {whole.domain};
    room -= pieces.size() - 1;
    for (const isl::set &piece : pieces) {
      whole.domain = piece;
      whole.instances = roughCount(piece);
      scop->statements.push_back(whole);
    }
  }
  for (const auto [from, a] : llvm::enumerate(scop->statements))
    for (const auto [to, b] : llvm::enumerate(scop->statements))
      addDependence(*scop, static_cast<int>(from), static_cast<int>(to), references[a.position],
                    references[b.position]);
  return scop;
}

} // namespace lowtune::polyhedral
