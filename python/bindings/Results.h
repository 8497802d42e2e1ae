// The library's results as the dataclasses of lowtune/_results.py.
#pragma once

#include "Nanobind.h"
#include "lowtune/Lowtune.h"

namespace lowtune::python {

nb::object toPython(const TuneResult &result);
nb::object toPython(const BestResult &result);
nb::object toPython(const CompareResult &result);
nb::object toPython(const ProfileResult &result, ProfileBy by);
nb::object toPython(const ReportResult &result);

} // namespace lowtune::python
