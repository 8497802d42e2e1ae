// The baseline that has no schedule: plain loops as compileAsWritten of Plain.h builds them.
#pragma once

#include "core/Artifact.h"
#include "core/Program.h"

namespace lowtune {

/// All of its loops, over the buffers of its reference. A recipe's task must have an `original`.
Artifact compileAsWritten(const Task &task, const Target &target);

/// Plain loops count each argument as read. A timer restores what is read and written before each
/// call, and then reads the clock for each, so they would seem slower than a variant over
/// `buffers`.
Artifact readingOnly(std::span<const Buffer> buffers, Artifact plain);

} // namespace lowtune
