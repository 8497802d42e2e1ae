// The family `plain`, which has a task's loops as they are written, and the task that is a whole
// program as written.
#pragma once

#include "core/Program.h"
#include "core/Space.h"

namespace lowtune {

inline constexpr const char *plainFamily = "plain";

/// Opens the source of the one task of a program under `as_written=yes`.
inline constexpr const char *asWrittenMark = "// as written\n";

bool isPlain(const Space &space, const Config &config);
/// Nothing where the space lacks the family, or rules it out.
std::optional<Config> plainConfigOf(const Space &space);
/// The space of a task's schedules, whose default is plain if the task has the mark.
Space withDefaultFor(const Task &task, const Space &schedules);

} // namespace lowtune
