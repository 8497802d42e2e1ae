#include "core/polyhedral/PointLoops.h"

#include "core/Error.h"

namespace lowtune::polyhedral {
namespace {

using namespace ir;

enum class End : std::uint8_t { First, Last };

bool hasLongChain(const isl::map &chains, const isl::set &instances) {
  constexpr int64_t shortest = 3;
  const isl::set distances = chains.intersect_domain(instances).intersect_range(instances).deltas();
  for (int at = 0; at < countOf(distances.tuple_dim()); ++at)
    if (!distances.lower_bound_si(isl::dim::set, at, shortest).is_empty())
      return true;
  return false;
}

/// A convex set of a statement's instances that may run at that end of the slice.
std::optional<isl::set> freeInstances(const Slice &slice, llvm::ArrayRef<Dependence> dependences,
                                      int statement, End end) {
  const isl::set &instances = slice.instances().at(statement);
  auto inward = [&](const isl::map &pairs) { return end == End::First ? pairs : pairs.reverse(); };
  isl::set bound = isl::set::empty(instances.space());
  isl::map chains;
  for (const auto &[from, to, all, unchained] : dependences) {
    if ((end == End::First ? to : from) == statement)
      bound = bound.unite(inward(unchained).range());
    if (from == statement && to == statement)
      chains = all;
  }
  if (chains.is_null())
    return std::nullopt;
  const bool commutes = slice.scop().statements[statement].combiner.has_value();
  if (!commutes)
    bound = bound.unite(bound.apply(inward(chains)));
  // Thin parts, as at the edges of the domain, are not worth code of their own.
  std::vector<isl::basic_set> parts = partsOf(instances.subtract(bound.coalesce()).coalesce());
  if (!commutes && parts.size() > 1)
    return std::nullopt;
  std::erase_if(parts, [&](const isl::set &part) {
    return !hasLongChain(chains, part) || equalitiesOf(part) > equalitiesOf(instances);
  });
  return parts.size() == 1 ? std::optional<isl::set>(parts.front()) : std::nullopt;
}

/// Takes the free instances of the statements that accumulate out of `rest`.
Slice splitOff(Slice &rest, End end) {
  std::map<int, isl::set> free, others = rest.instances();
  std::optional<std::vector<Dependence>> dependences;
  for (auto &[statement, instances] : others) {
    if (!rest.scop().statements[statement].accumulates())
      continue;
    if (!dependences)
      dependences = rest.dependences();
    if (const std::optional<isl::set> own = freeInstances(rest, *dependences, statement, end)) {
      free[statement] = *own;
      instances = instances.subtract(*own).coalesce();
    }
  }
  if (!free.empty())
    rest = rest.with(others);
  return rest.with(free);
}

class PointWriter {
public:
  PointWriter(const Band &band, std::size_t mostSkewed, const BoxScheduler &scheduler,
              Symbols &symbols)
      : band(band), mostSkewed(mostSkewed), scheduler(scheduler), symbols(symbols) {}

  Block write(const Slice &slice, bool splits) const;

private:
  Block writeCycle(Slice cycle, bool splits) const;
  Hyperplane nextLoop(const Slice &cycle) const;

  const Band &band;
  std::size_t mostSkewed;
  const BoxScheduler &scheduler;
  Symbols &symbols;
};

/// Whether one iteration of that loop is all boxes.
bool opens(Slice cycle, const Hyperplane &hyperplane) {
  cycle.addCoordinate(hyperplane);
  return llvm::all_of(cycle.components(), [](const Slice &part) { return part.isBox(); });
}

/// The outermost of the program's loops that has to run in order. The statements of a cycle are all
/// inside it, or the text would order them.
Hyperplane programLoop(const Slice &cycle) {
  for (int depth = 0;; ++depth) {
    Hyperplane loop;
    for (const auto &[statement, instances] : cycle.instances()) {
      if (depth >= countOf(instances.tuple_dim()))
        throw InternalError("no loop carries a cycle of dependences");
      loop[statement] = coordinate(instances.space(), depth);
    }
    if (!cycle.isCoincident(loop))
      return loop;
  }
}

Hyperplane PointWriter::nextLoop(const Slice &cycle) const {
  std::vector<const Hyperplane *> open;
  for (const Member &member : band.members)
    if (!cycle.isCoincident(member.hyperplane))
      open.push_back(&member.hyperplane);
  if (open.empty())
    return programLoop(cycle);
  for (const Hyperplane *candidate : open)
    if (open.size() == 1 || opens(cycle, *candidate))
      return *candidate;
  Hyperplane wavefront = *open.front();
  if (open.size() <= mostSkewed)
    for (const Hyperplane *other : llvm::drop_begin(open))
      for (auto &[statement, function] : wavefront)
        function = function.add(other->at(statement));
  return wavefront;
}

Block PointWriter::writeCycle(Slice cycle, bool splits) const {
  if (cycle.isBox())
    return cycle.writeBoxes(scheduler, symbols);
  if (splits) {
    const Slice first = splitOff(cycle, End::First), last = splitOff(cycle, End::Last);
    Block code = write(first, false);
    append(code, write(cycle, false));
    append(code, write(last, false));
    return code;
  }
  const Expr guard = cycle.takeGuard();
  const std::optional<For> loop = cycle.scan(cycle.addCoordinate(nextLoop(cycle)), symbols);
  return when(guard,
              inLoops(loop ? llvm::ArrayRef(*loop) : llvm::ArrayRef<For>(), write(cycle, true)));
}

Block PointWriter::write(const Slice &slice, bool splits) const {
  Block code;
  for (Slice &component : slice.components())
    append(code, writeCycle(std::move(component), splits));
  return code;
}

} // namespace

Block writePointLoops(const Slice &tile, const Band &band, std::size_t mostSkewed,
                      const BoxScheduler &scheduler, Symbols &symbols) {
  return PointWriter(band, mostSkewed, scheduler, symbols).write(tile, true);
}

} // namespace lowtune::polyhedral
