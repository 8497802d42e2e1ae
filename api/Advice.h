// Where tasks have winners only under other options, says which to give.
#pragma once

#include "api/Destination.h"
#include "db/Selection.h"
#include "lowtune/values/SideBySide.h"

namespace lowtune {

/// One note for all the selections that lack a winner: the options that serve most of them. It says
/// nothing where they have no alternatives either.
void adviseOn(const std::vector<Selection> &selections, const std::string &db,
              Need need = Need::Code);

/// These warn where the loops as written beat what tuning has found.
void warnIfSlowerThanWritten(const Winner &winner);
void warnIfSlowerThanWritten(const SideBySide &program);

} // namespace lowtune
