#include "core/polyhedral/Isl.h"

#include "isl/options.h"

namespace lowtune::polyhedral {

Context::Context() : context(isl_ctx_alloc(), isl_ctx_free) {
  isl_options_set_on_error(context.get(), ISL_ON_ERROR_ABORT);
}

std::vector<isl::basic_set> partsOf(const isl::set &set) {
  const isl::basic_set_list list = set.basic_set_list();
  std::vector<isl::basic_set> parts(countOf(list.size()));
  for (int at = 0; at < std::ssize(parts); ++at)
    parts[at] = list.at(at);
  return parts;
}

isl::pw_aff coordinate(const isl::space &space, int dimension) {
  return isl::pw_aff::var_on_domain(isl::local_space(space), isl::dim::set, dimension);
}

isl::set within(const isl::pw_aff &function, IntRange range) {
  const isl::pw_aff zero = function.domain_space().zero_aff_on_domain();
  return function.ge_set(zero.add_constant(range.lo))
      .intersect(function.le_set(zero.add_constant(range.hi)));
}

IntRange rangeOver(const isl::set &set, const isl::pw_aff &function) {
  const isl::set values = set.apply(function.as_map());
  return {values.dim_min_val(0).num_si(), values.dim_max_val(0).num_si()};
}

} // namespace lowtune::polyhedral
