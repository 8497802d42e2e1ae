// The references of core/Compiler.h with other rounding, over the same buffers. They tell how far
// rounding can take a right variant from the exact result.
#pragma once

#include "core/Program.h"
#include "core/reference/Plain.h"

namespace lowtune {

/// It computes the same sample of the outputs as the task's other reference.
Artifact compileReference(const Task &task, Rounding rounding);
Artifact compileReference(const Program &program, Rounding rounding);

} // namespace lowtune
