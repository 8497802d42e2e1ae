#include "core/polyhedral/Affine.h"

#include "core/Error.h"
#include "core/analysis/Speculation.h"

#include "isl/constraint.h"

namespace lowtune::polyhedral {

using namespace ir;

/// Products of two of these, or of one and a stride, stay far from the end of 64 bits.
static constexpr IntRange modest{-(int64_t{1} << 32), int64_t{1} << 32};

isl::id Parameters::idOf(isl::ctx context, int parameter) {
  return isl::id::alloc(context, concat("p", parameter), nullptr);
}

Expr Parameters::indexOf(const isl::aff &function) const {
  const int64_t denominator = function.denominator_val().num_si();
  const isl::aff whole = function.scale(denominator);
  Expr total = whole.constant_val().num_si();
  for (const isl_dim_type type : {isl_dim_param, isl_dim_div}) {
    for (int at = 0; at < isl_aff_dim(whole.get(), type); ++at) {
      const int64_t factor =
          isl::manage(isl_aff_get_coefficient_val(whole.get(), type, at)).num_si();
      if (factor == 0)
        continue;
      const Expr atom = type == isl_dim_div
                            ? indexOf(isl::manage(isl_aff_get_div(whole.get(), at)))
                            : values[std::stoi(isl_aff_get_dim_name(whole.get(), type, at) + 1)];
      total = total + atom * factor;
    }
  }
  return total / denominator;
}

Expr Parameters::conditionOf(const isl::set &set) const {
  Expr any = boolean(false);
  for (const isl::basic_set &part : partsOf(isl::manage(isl_set_compute_divs(set.copy())))) {
    llvm::SmallVector<Expr> all;
    for (const auto &[function, isEquality] : constraintsOf(part))
      all.push_back(isEquality ? equal(indexOf(function), 0) : nonNegative(indexOf(function)));
    any = either(any, allOf(all));
  }
  return any;
}

IterationSpace::IterationSpace(isl::ctx context, llvm::ArrayRef<Expr> loops, const IdSet &written,
                               const Symbols &symbols, Parameters &parameters)
    : space(context, 0, loops.size()), loops(loops), written(written), symbols(symbols),
      parameters(parameters) {}

isl::pw_aff IterationSpace::constant(int64_t value) const {
  return space.zero_aff_on_domain().add_constant(value);
}

isl::pw_aff IterationSpace::parameterFor(const Expr &index) const {
  // Bounds and guards will evaluate it wherever they stand.
  if (index->vars.intersects(idsOf(loops)) || index->reads.intersects(written) ||
      !modest.contains(index->range) || !isHarmless(index, symbols))
    return {};
  const auto known = llvm::find(parameters.values, index) - parameters.values.begin();
  if (known == std::ssize(parameters.values))
    parameters.values.push_back(index);
  const isl::id id = Parameters::idOf(space.ctx(), static_cast<int>(known));
  return isl::pw_aff::param_on_domain(isl::set::universe(space), id);
}

isl::pw_aff IterationSpace::sumOf(const Linear &form) const {
  if (!modest.contains({form.constant, form.constant}))
    return {};
  isl::pw_aff total = constant(form.constant);
  for (const auto &[atom, coefficient] : form.terms) {
    const isl::pw_aff term = functionOf(atom);
    if (term.is_null() || !modest.contains({coefficient, coefficient}))
      return {};
    total = total.add(term.scale(coefficient));
  }
  return total;
}

isl::pw_aff IterationSpace::functionOf(const Expr &index) const {
  if (const auto loop = llvm::find(loops, index); loop != loops.end())
    return coordinate(space, static_cast<int>(loop - loops.begin()));
  if (const auto *form = index.as<Sum>())
    return sumOf(*form);
  if (index.is<Var>() || index.is<ToIndex>())
    return parameterFor(index);
  llvm::SmallVector<isl::pw_aff, 2> operands;
  for (const Expr &operand : index.operands())
    if (operands.emplace_back(functionOf(operand)).is_null())
      return {};
  if (const auto *div = index.as<Div>())
    return operands[0].scale_down(div->divisor).floor();
  if (const auto *mod = index.as<Mod>())
    return operands[0].mod(mod->divisor);
  return index.is<Min>() ? operands[0].min(operands[1]) : operands[0].max(operands[1]);
}

isl::set IterationSpace::setOf(const Expr &condition) const {
  if (const std::optional<bool> known = asBoolean(condition))
    return *known ? isl::set::universe(space) : isl::set::empty(space);
  if (const auto *test = condition.as<NonNeg>()) {
    const isl::pw_aff function = functionOf(test->index);
    return function.is_null() ? isl::set() : function.ge_set(constant(0));
  }
  if (!condition.is(Opcode::AndI) && !condition.is(Opcode::OrI) && !condition.is(Opcode::XOrI))
    return {};
  const isl::set a = setOf(condition.operands()[0]), b = setOf(condition.operands()[1]);
  if (a.is_null() || b.is_null())
    return {};
  if (condition.is(Opcode::XOrI))
    return a.subtract(b).unite(b.subtract(a));
  return condition.is(Opcode::AndI) ? a.intersect(b) : a.unite(b);
}

isl::set IterationSpace::pointsWhere(llvm::ArrayRef<Expr> facts) const {
  isl::set points = isl::set::universe(space);
  for (const Expr &var : loops)
    points = points.intersect(within(functionOf(var), var->range));
  for (const Expr &fact : facts)
    if (const isl::set holds = setOf(nonNegative(fact)); !holds.is_null())
      points = points.intersect(holds);
  return points;
}

isl::set contextOf(isl::ctx context, const Parameters &parameters) {
  const isl::set all = isl::set::universe(isl::space::unit(context));
  isl::set known = all;
  for (const auto [at, value] : llvm::enumerate(parameters.values))
    known = known.intersect(
        within(isl::pw_aff::param_on_domain(all, Parameters::idOf(context, static_cast<int>(at))),
               value->range));
  return known;
}

isl::set Constraint::asSet() const {
  const isl::aff zero = isl::manage(isl_aff_get_domain_space(function.get())).zero_aff_on_domain();
  return isEquality ? function.eq_set(zero) : function.ge_set(zero);
}

std::vector<Constraint> constraintsOf(const isl::basic_set &set) {
  std::vector<Constraint> found;
  auto add = [](isl_constraint *raw, void *user) {
    const isl::constraint constraint = isl::manage(raw);
    static_cast<std::vector<Constraint> *>(user)->push_back(
        {isl::manage(isl_constraint_get_aff(raw)),
         isl_constraint_is_equality(raw) == isl_bool_true});
    return isl_stat_ok;
  };
  isl_basic_set_foreach_constraint(set.get(), add, &found);
  return found;
}

std::size_t equalitiesOf(const isl::set &set) {
  return constraintsOf(isl::set(set.affine_hull()).remove_divs().simple_hull()).size();
}

} // namespace lowtune::polyhedral
