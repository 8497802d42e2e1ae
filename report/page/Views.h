// The parts of a section. Each shows a bounded number of items, and says how many it left out.
#pragma once

#include "report/Report.h"
#include "report/page/Html.h"

namespace lowtune::report {

/// With its arguments.
std::string fileName(const ProgramResult &program);

Html programsView(const Section &section);
Html profilesView(const Section &section);
Html tasksView(const Section &section);
Html curvesView(const Section &section);
Html rooflineView(const Section &section);
Html failuresView(const Section &section);
Html knobsView(const Section &section);

} // namespace lowtune::report
