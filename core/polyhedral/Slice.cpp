#include "core/polyhedral/Slice.h"

#include "llvm/ADT/BitVector.h"

namespace lowtune::polyhedral {

using namespace ir;

Slice::Slice(const Scop &scop)
    : whole(&scop), parameters(scop.parameters),
      known(contextOf(scop.context.get(), scop.parameters)) {
  for (const auto [number, statement] : llvm::enumerate(scop.statements))
    sets[static_cast<int>(number)] = statement.domain;
}

Slice Slice::with(const std::map<int, isl::set> &instances) const {
  Slice other = *this;
  other.sets = instances;
  std::erase_if(other.sets, [&](const auto &entry) -> bool {
    return entry.second.intersect_params(known).is_empty();
  });
  return other;
}

Slice Slice::restrictedTo(llvm::ArrayRef<int> statements) const {
  Slice other = *this;
  std::erase_if(other.sets,
                [&](const auto &entry) { return !llvm::is_contained(statements, entry.first); });
  return other;
}

std::vector<Dependence> Slice::dependences() const {
  std::vector<Dependence> found;
  for (const auto &[from, to, all, unchained] : whole->dependences) {
    if (!sets.contains(from) || !sets.contains(to))
      continue;
    auto inside = [&](const isl::map &pairs) {
      return pairs.intersect_domain(sets.at(from)).intersect_range(sets.at(to));
    };
    if (const isl::map pairs = inside(all); !pairs.is_empty())
      found.push_back({from, to, pairs, inside(unchained)});
  }
  return found;
}

std::vector<Slice> Slice::components() const {
  if (sets.size() <= 1)
    return std::vector(sets.size(), *this);
  const std::size_t count = whole->statements.size();
  std::vector ancestors(count, llvm::BitVector(count));
  for (const Dependence &dependence : dependences())
    ancestors[dependence.to].set(dependence.from);
  for (const auto &entry : sets) {
    const int via = entry.first;
    ancestors[via].set(via);
    for (llvm::BitVector &own : ancestors)
      if (own[via])
        own |= ancestors[via];
  }
  // A component has more ancestors than any that it depends on.
  std::map<std::pair<std::size_t, int>, std::vector<int>> members;
  for (const auto &entry : sets) {
    const llvm::BitVector &own = ancestors[entry.first];
    const auto first = llvm::find(ancestors, own) - ancestors.begin();
    members[{own.count(), first}].push_back(entry.first);
  }
  std::vector<Slice> slices;
  slices.reserve(members.size());
  for (const auto &entry : members)
    slices.push_back(restrictedTo(entry.second));
  return slices;
}

static IntRange hullOf(std::optional<IntRange> a, IntRange b) {
  return a ? IntRange{std::min(a->lo, b.lo), std::max(a->hi, b.hi)} : b;
}

IntRange Slice::rangeOf(const Hyperplane &hyperplane) const {
  std::optional<IntRange> range;
  for (const auto &[statement, set] : sets)
    range = hullOf(range, rangeOver(set, hyperplane.at(statement)));
  return *range;
}

bool Slice::isCoincident(const Hyperplane &hyperplane) const {
  return llvm::all_of(dependences(), [&](const Dependence &dependence) -> bool {
    const isl::map from = hyperplane.at(dependence.from).as_map();
    return dependence.all.is_subset(
        from.apply_range(hyperplane.at(dependence.to).as_map().reverse()));
  });
}

int Slice::addParameter() {
  parameters.values.emplace_back();
  return static_cast<int>(parameters.values.size()) - 1;
}

isl::pw_aff Slice::parameterOn(const isl::set &set, int parameter) const {
  return isl::pw_aff::param_on_domain(isl::set::universe(set.space()),
                                      Parameters::idOf(known.ctx(), parameter));
}

int Slice::addCoordinate(const Hyperplane &hyperplane, int64_t size) {
  const int tile = addParameter();
  for (auto &[statement, set] : sets) {
    const isl::pw_aff first = parameterOn(set, tile).scale(size), &value = hyperplane.at(statement);
    set = set.intersect(value.ge_set(first)).intersect(value.lt_set(first.add_constant(size)));
  }
  return tile;
}

bool Slice::takeRestOfSum(int coordinate) {
  if (!llvm::is_contained(terms, coordinate))
    return false;
  Expr value = parameters.values[total];
  isl::pw_aff rest = parameterOn(known, total);
  for (const int term : terms) {
    if (term == coordinate)
      continue;
    if (!value || !parameters.values[term])
      return false;
    value = value - parameters.values[term];
    rest = rest.sub(parameterOn(known, term));
  }
  parameters.values[coordinate] = value;
  known = known.intersect(rest.eq_set(parameterOn(known, coordinate)));
  return true;
}

int Slice::addSum(llvm::ArrayRef<int> coordinates) {
  total = addParameter();
  terms = coordinates;
  for (auto &[statement, set] : sets) {
    isl::pw_aff rest = parameterOn(set, total);
    for (const int term : coordinates.drop_back())
      rest = rest.sub(parameterOn(set, term));
    set = set.intersect(rest.eq_set(parameterOn(set, coordinates.back())));
  }
  return total;
}

/// What a part says of the parameters that have a value, and of one more, beyond what is known.
isl::basic_set Slice::shadowOf(isl::basic_set part, int keptParameter) const {
  isl_basic_set *shadow = isl_basic_set_remove_divs(part.release());
  shadow =
      isl_basic_set_remove_dims(shadow, isl_dim_set, 0, isl_basic_set_dim(shadow, isl_dim_set));
  for (const auto [parameter, value] : llvm::enumerate(parameters.values)) {
    const int at = isl::manage(isl_basic_set_get_space(shadow))
                       .find_dim_by_id(isl::dim::param,
                                       Parameters::idOf(known.ctx(), static_cast<int>(parameter)));
    if (!value && at >= 0 && std::cmp_not_equal(parameter, keptParameter))
      shadow = isl_basic_set_remove_dims(shadow, isl_dim_param, at, 1);
  }
  const isl::set open = isl::set(isl::manage(isl_basic_set_params(shadow))).gist(known);
  return open.remove_divs().simple_hull();
}

isl::basic_set Slice::commonShadow(int keptParameter) const {
  isl::set all = isl::set::empty(known.space());
  for (const auto &entry : sets)
    for (const isl::basic_set &part : partsOf(entry.second))
      all = all.unite(shadowOf(part, keptParameter));
  return isl::set(all.intersect(known).simple_hull()).gist(known).remove_divs().simple_hull();
}

Expr Slice::takeGuard() {
  const isl::basic_set guard = commonShadow(-1);
  known = known.intersect(guard);
  return parameters.conditionOf(guard);
}

namespace {

/// What the constraints of one shadow allow a parameter.
struct Bounds {
  Expr begin, end;
  Expr value;       ///< Where an equality fixes it.
  isl::set implied; ///< By the loop, or by that value.
};

Bounds boundsIn(const isl::basic_set &shadow, const isl::id &id, IntRange range,
                const Parameters &parameters) {
  Bounds bounds{range.lo, range.hi + 1, {}, isl::set::universe(shadow.space())};
  const int at = shadow.find_dim_by_id(isl::dim::param, id);
  for (const Constraint &constraint : at < 0 ? std::vector<Constraint>() : constraintsOf(shadow)) {
    // factor * parameter + rest >= 0
    const isl::aff &function = constraint.function;
    const int64_t factor =
        isl::manage(isl_aff_get_coefficient_val(function.get(), isl_dim_param, at)).num_si();
    if (factor == 0)
      continue;
    const Expr rest = parameters.indexOf(
        isl::manage(isl_aff_set_coefficient_si(function.copy(), isl_dim_param, at, 0)));
    const Expr scaled = rest * (factor > 0 ? -1 : 1);
    if (constraint.isEquality && std::abs(factor) == 1)
      return {scaled, scaled + 1, scaled, constraint.asSet()};
    if (factor > 0 || constraint.isEquality)
      bounds.begin = maximum(bounds.begin, ceilDiv(scaled, std::abs(factor)));
    if (factor < 0 || constraint.isEquality)
      bounds.end = minimum(bounds.end, scaled / std::abs(factor) + 1);
    bounds.implied = bounds.implied.intersect(constraint.asSet());
  }
  return bounds;
}

} // namespace

std::optional<For> Slice::scan(int coordinate, Symbols &symbols) {
  if (takeRestOfSum(coordinate))
    return std::nullopt;
  std::optional<IntRange> range;
  for (const auto &entry : sets)
    range = hullOf(range, rangeOver(entry.second, parameterOn(entry.second, coordinate)));
  const isl::id id = Parameters::idOf(known.ctx(), coordinate);
  std::vector<Bounds> all;
  for (const auto &entry : sets)
    for (const isl::basic_set &part : partsOf(entry.second))
      if (!part.is_empty())
        all.push_back(boundsIn(shadowOf(part, coordinate), id, *range, parameters));

  Bounds hull = all.front();
  const bool agree = llvm::all_of(all, [&](const Bounds &bounds) {
    return bounds.begin == hull.begin && bounds.end == hull.end;
  });
  for (const Bounds &bounds : all) {
    hull.begin = minimum(hull.begin, bounds.begin);
    hull.end = maximum(hull.end, bounds.end);
  }
  if (!agree) {
    // A bound that is written for one part's own iterations may reach far in those of another.
    const Bounds common = boundsIn(commonShadow(coordinate), id, *range, parameters);
    hull = {maximum(hull.begin, common.begin), minimum(hull.end, common.end), {}, common.implied};
  }
  known = known.intersect(hull.implied);
  if (hull.value) {
    parameters.values[coordinate] = hull.value;
    return std::nullopt;
  }
  const Expr var = parameters.values[coordinate] = symbols.addVariable(*range);
  known = known.intersect(within(parameterOn(known, coordinate), *range));
  return For{
      .var = var, .begin = maximum(hull.begin, range->lo), .end = minimum(hull.end, range->hi + 1)};
}

int64_t Slice::widthOf(int scanned) const {
  const int at =
      known.space().find_dim_by_id(isl::dim::param, Parameters::idOf(known.ctx(), scanned));
  const isl::set values = isl::manage(
      isl_set_move_dims(isl_set_from_params(known.copy()), isl_dim_set, 0, isl_dim_param, at, 1));
  const isl::set distances = isl::map::from_domain_and_range(values, values).deltas();
  return distances.is_empty() ? 1 : rangeOver(distances, coordinate(distances.space(), 0)).hi + 1;
}

std::vector<bool> Slice::parallelDimensions() const {
  std::vector<bool> isParallel(countOf(sets.begin()->second.tuple_dim()), true);
  for (const Dependence &dependence : dependences())
    for (int at = 0; at < std::ssize(isParallel); ++at)
      isParallel[at] =
          dependence.all.is_subset(dependence.all.equate(isl::dim::in, at, isl::dim::out, at));
  return isParallel;
}

bool Slice::isBox() const {
  const std::vector<Dependence> own = sets.size() == 1 ? dependences() : std::vector<Dependence>();
  if (own.empty() || !own.front().unchained.is_empty())
    return own.empty() && sets.size() == 1;
  const Statement &statement = whole->statements[own.front().from];
  // Convex parts come one after another, in any order.
  if (!statement.combiner && countOf(sets.begin()->second.coalesce().n_basic_set()) > 1)
    return false;
  const IdSet &subscript = statement.result(whole->symbols).index->vars;
  return llvm::all_of(llvm::zip_equal(statement.loops, parallelDimensions()),
                      [&](const auto &loop) {
                        return std::get<1>(loop) || !subscript.contains(std::get<0>(loop)->id());
                      });
}

Box Slice::box(std::vector<int> &dimensions, const std::vector<bool> &isParallel,
               const BoxScheduler &scheduler, Symbols &symbols) && {
  const int number = sets.begin()->first;
  const isl::set &set = sets.begin()->second;
  const Statement &statement = whole->statements[number];
  const isl::basic_set guard = shadowOf(set.simple_hull(), -1);
  known = known.intersect(guard);
  Box box{.guard = parameters.conditionOf(guard)};

  std::vector<int> coordinates(statement.loops.size());
  for (int at = 0; at < std::ssize(coordinates); ++at)
    coordinates[at] = addCoordinate({{number, coordinate(set.space(), at)}});
  for (int at = 0; at < std::ssize(coordinates); ++at)
    if (!llvm::is_contained(dimensions, at))
      dimensions.push_back(at);
  Substitution point;
  for (const int at : std::exchange(dimensions, {})) {
    if (std::optional<For> loop = scan(coordinates[at], symbols)) {
      loop->kind = isParallel[at]       ? LoopKind::Parallel
                   : statement.combiner ? LoopKind::Reduction
                                        : LoopKind::Sequential;
      box.loops.push_back(std::move(*loop));
      dimensions.push_back(at);
      if (scheduler.wantsWidths())
        box.widths.push_back(widthOf(coordinates[at]));
    }
    point[statement.loops[at]->id()] = parameters.values[coordinates[at]];
  }
  box.body =
      when(parameters.conditionOf(set.params().gist(known)), substitute(statement.body, point));
  return box;
}

Block Slice::writeBoxes(const BoxScheduler &scheduler, Symbols &symbols) const {
  const int number = sets.begin()->first;
  const isl::set set = sets.begin()->second.coalesce();
  const std::vector<bool> isParallel = parallelDimensions();
  Block code;
  for (const isl::basic_set &part : partsOf(isl::manage(isl_set_make_disjoint(set.copy())))) {
    Slice piece = with({{number, part}});
    if (piece.sets.empty())
      continue;
    std::vector<int> dimensions, reordered;
    Box box = Slice(piece).box(dimensions, isParallel, scheduler, symbols);
    for (const int position : scheduler.order(box))
      reordered.push_back(dimensions[position]);
    if (reordered != dimensions)
      box = std::move(piece).box(reordered, isParallel, scheduler, symbols);
    append(code, scheduler.write(std::move(box)));
  }
  return code;
}

} // namespace lowtune::polyhedral
