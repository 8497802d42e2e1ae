// tune, best, compare and the like, with keyword arguments for the fields of their requests.
#pragma once

#include "Nanobind.h"

namespace lowtune::python {

void bindQueries(nb::module_ &module);

} // namespace lowtune::python
