// The baseline that has no schedule: plain loops as compileAsWritten of Plain.h builds them.
#pragma once

#include "core/Artifact.h"
#include "core/Program.h"

namespace lowtune {

/// All of its loops, over the buffers of its reference. A recipe's task must have an `original`.
Artifact compileAsWritten(const Task &task, const Target &target);

} // namespace lowtune
