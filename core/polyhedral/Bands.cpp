#include "core/polyhedral/Bands.h"

#include "isl/options.h"

namespace lowtune::polyhedral {
namespace {

using namespace ir;

isl::id idOf(const Scop &scop, int statement) {
  return isl::id::alloc(scop.context.get(), "S" + std::to_string(statement), nullptr);
}

isl::set namedDomain(const Scop &scop, int statement) {
  return scop.statements[statement].domain.set_tuple_id(idOf(scop, statement));
}

/// The pairs, and those that there would be if the loops went on for ever. The scheduler gains
/// nothing from large bounds, and they cost it seconds of arithmetic on long numbers.
isl::map withoutLargeBounds(const isl::map &pairs) {
  constexpr int mostShift = 4;
  isl::set wider = isl::set::empty(pairs.wrap().space());
  for (const isl::basic_set &part : partsOf(pairs.wrap().remove_divs())) {
    isl::set kept = isl::set::universe(part.space());
    for (const Constraint &constraint : constraintsOf(part))
      if (constraint.isEquality || constraint.function.constant_val().le(mostShift))
        kept = kept.intersect(constraint.asSet());
    wider = wider.unite(kept);
  }
  return wider.coalesce().unwrap();
}

isl::schedule computeSchedule(const Scop &scop) {
  isl::ctx context = scop.context.get();
  isl::union_set domain = isl::union_set::empty(context);
  for (int statement = 0; statement < std::ssize(scop.statements); ++statement)
    domain = domain.unite(namedDomain(scop, statement));
  isl::union_map order = isl::union_map::empty(context);
  for (const Dependence &dependence : scop.dependences)
    order = order.unite(withoutLargeBounds(dependence.all)
                            .set_domain_tuple(idOf(scop, dependence.from))
                            .set_range_tuple(idOf(scop, dependence.to)));
  const isl::schedule_constraints constraints =
      isl::schedule_constraints::on_domain(domain).set_validity(order).set_coincidence(order);

  // Limits on the factors would make the solver cut its way to a proof that there is no schedule.
  isl_options_set_schedule_treat_coalescing(context.get(), 0);
  isl_options_set_schedule_serialize_sccs(context.get(), 1);
  // isl counts its own steps, so the quota ends at the same point on every computer.
  constexpr unsigned long quota = 200'000;
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_reset_operations(context.get());
  isl_ctx_set_max_operations(context.get(), quota);
  isl::schedule schedule = constraints.compute_schedule();
  isl_ctx_set_max_operations(context.get(), 0);
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_ABORT);
  return schedule;
}

Role roleOf(const isl::pw_aff &function, const Statement &statement, const Symbols &symbols) {
  const Expr &element = statement.result(symbols).index;
  Role role = Role::Step;
  for (const auto [at, var] : llvm::enumerate(statement.loops))
    if (element->vars.contains(var->id()) &&
        isl_pw_aff_involves_dims(function.get(), isl_dim_in, at, 1) == isl_bool_true)
      role = std::max(role,
                      std::abs(strideOf(element, var).value_or(0)) == 1 ? Role::Column : Role::Row);
  return role;
}

Member memberOf(const isl::union_pw_aff &functions, const Band &band, const Slice &slice) {
  const Scop &scop = slice.scop();
  Member member;
  for (const int statement : band.statements) {
    const isl::space space = namedDomain(scop, statement).space().add_unnamed_tuple(1);
    const isl::pw_aff named = functions.extract_pw_multi_aff(space).at(0);
    member.hyperplane[statement] = isl::manage(isl_pw_aff_reset_tuple_id(named.copy(), isl_dim_in))
                                       .gist(scop.statements[statement].domain);
  }
  const Statement &main = scop.statements[band.main];
  member.role = roleOf(member.hyperplane.at(band.main), main, scop.symbols);
  const IntRange range = slice.rangeOf(member.hyperplane);
  member.extent = range.hi - range.lo + 1;
  member.isCoincident = slice.isCoincident(member.hyperplane);
  return member;
}

bool hasRecurrence(const Band &band, const Slice &slice) {
  Slice step = slice.restrictedTo(band.main);
  for (const Member &member : band.members)
    if (member.role == Role::Step)
      step.addCoordinate(member.hyperplane);
  return !step.isBox();
}

bool isParallelRow(const Member &member) { return member.role == Role::Row && member.isCoincident; }

/// One band for both, if each thread can then keep to its own rows.
std::optional<Band> joined(const Band &first, const Band &second, const Slice &slice) {
  const auto one = llvm::find_if(first.members, isParallelRow),
             other = llvm::find_if(second.members, isParallelRow);
  if (one == first.members.end() || other == second.members.end() ||
      std::max(first.members.size(), second.members.size()) > 2)
    return std::nullopt;
  Band both{
      .statements = first.statements, .main = first.main, .members = {*one}, .isInLoop = true};
  llvm::append_range(both.statements, second.statements);
  Member &row = both.members.front();
  row.hyperplane.insert(other->hyperplane.begin(), other->hyperplane.end());
  row.extent = std::max(row.extent, other->extent);
  return slice.restrictedTo(both.statements).isCoincident(row.hyperplane) ? std::optional(both)
                                                                          : std::nullopt;
}

/// Joins bands of which one waits for the other row by row, so that a loop around them launches
/// less often and no row passes between cores. The bands between them have to let one of the two
/// pass.
void joinRows(std::vector<Band> &bands, const Slice &slice) {
  const std::vector<Dependence> dependences = slice.dependences();
  auto waits = [&](llvm::ArrayRef<Band> later, llvm::ArrayRef<Band> earlier) {
    auto has = [](llvm::ArrayRef<Band> some, int statement) {
      return llvm::any_of(
          some, [&](const Band &band) { return llvm::is_contained(band.statements, statement); });
    };
    return llvm::any_of(dependences, [&](const Dependence &dependence) {
      return has(earlier, dependence.from) && has(later, dependence.to);
    });
  };
  auto join = [&](const Band &band) {
    for (auto at = std::ssize(bands); at-- > 0;) {
      const llvm::ArrayRef<Band> between = llvm::ArrayRef(bands).drop_front(at + 1);
      const bool rises = !waits(band, between);
      std::optional<Band> both = waits(band, bands[at]) && (rises || !waits(between, bands[at]))
                                     ? joined(bands[at], band, slice)
                                     : std::nullopt;
      if (both) {
        const auto place = bands.erase(bands.begin() + at);
        bands.insert(rises ? place : bands.end(), std::move(*both));
        return true;
      }
    }
    return false;
  };
  for (Band &band : std::exchange(bands, {}))
    if (!join(band))
      bands.push_back(std::move(band));
}

/// `slice` is one iteration of the loops around the node.
void collectBands(const isl::schedule_node &node, const Slice &slice, std::vector<Band> &bands) {
  const Scop &scop = slice.scop();
  const bool isBand = node.isa<isl::schedule_node_band>();
  if (!isBand && node.has_children()) {
    for (int child = 0; child < countOf(node.n_children()); ++child)
      collectBands(node.child(child), slice, bands);
    return;
  }
  Band band{.isInLoop = countOf(node.schedule_depth()) > 0};
  for (int statement = 0; statement < std::ssize(scop.statements); ++statement)
    if (!node.domain().is_disjoint(namedDomain(scop, statement)))
      band.statements.push_back(statement);
  // Of statements in the same loops, one that stores a matrix says more than one on a scalar.
  band.main = std::ranges::max(band.statements, {}, [&](int number) {
    const Statement &statement = scop.statements[number];
    return std::pair(statement.instances, statement.result(scop.symbols).index->vars.size());
  });
  if (isBand) {
    const auto loops = node.as<isl::schedule_node_band>();
    Slice own = slice.restrictedTo(band.statements);
    const int count = loops.permutable() ? countOf(loops.n_member()) : 1;
    for (int at = 0; at < count; ++at) {
      Member member = memberOf(loops.partial_schedule().at(at), band, own);
      const auto place = std::ranges::upper_bound(band.members, member.role, {}, &Member::role);
      band.members.insert(place, std::move(member));
    }
    band.hasRecurrence = hasRecurrence(band, own);
    if (countOf(loops.n_member()) == 1 && !band.members[0].isCoincident && !own.isBox()) {
      own.addCoordinate(band.members[0].hyperplane);
      collectBands(node.child(0), own, band.children);
      joinRows(band.children, own);
      // An innermost loop stays whole, since it may be a chain.
      if (llvm::all_of(band.children, [](const Band &child) { return child.members.empty(); }))
        band.children.clear();
    }
  }
  bands.push_back(std::move(band));
}

} // namespace

std::optional<std::vector<Band>> findBands(const Scop &scop) {
  const isl::schedule schedule = computeSchedule(scop);
  if (schedule.is_null())
    return std::nullopt;
  std::vector<Band> bands;
  collectBands(schedule.root(), Slice(scop), bands);
  return bands;
}

} // namespace lowtune::polyhedral
