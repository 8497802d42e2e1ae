// isl, with the few conveniences that its C++ interface lacks.
#pragma once

#include "core/Scalar.h"

#include "isl/isl-noexceptions.h"

#include <vector>

namespace lowtune::polyhedral {

/// It has to outlive all that is made in it. An error of isl's ends the process, as a worker may:
/// carrying on with the null that isl gives could hide a dependence.
class Context {
public:
  Context();
  isl::ctx get() const { return context.get(); }

private:
  std::unique_ptr<isl_ctx, void (*)(isl_ctx *)> context;
};

inline int countOf(isl::size size) { return size.release(); }

std::vector<isl::basic_set> partsOf(const isl::set &set);

/// The coordinate of a point along one dimension of its space.
isl::pw_aff coordinate(const isl::space &space, int dimension);

/// Where a function lies in a range.
isl::set within(const isl::pw_aff &function, IntRange range);

/// The values of a function on a set that is not empty, under any values of the parameters.
IntRange rangeOver(const isl::set &set, const isl::pw_aff &function);

} // namespace lowtune::polyhedral
